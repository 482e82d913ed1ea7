#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "app/sweep/ranking.h"

namespace cascore {

/// What write_report() needs for a sweep. `lede` says what was run.
nlohmann::ordered_json sweep_report(const std::string& data, const std::string& lede,
                                    const Ranking& ranking);

}  // namespace cascore
