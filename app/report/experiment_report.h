#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "app/experiment/results.h"

namespace cascore {

/// What write_report() needs for an experiment.
nlohmann::ordered_json experiment_report(const Experiment& experiment,
                                         const std::vector<Trial>& trials);

}  // namespace cascore
