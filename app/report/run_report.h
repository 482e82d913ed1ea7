#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "app/run/run.h"

namespace cascore {

/// What write_report() needs for a run with Watch::record. `run` is the run as --json prints it,
/// and `summary` as a person reads it.
nlohmann::ordered_json run_report(const std::string& data, const Notes& data_notes,
                                  const RunResult& result, const nlohmann::ordered_json& run,
                                  const std::string& summary);

}  // namespace cascore
