#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/run/run.h"

namespace cascore {

/// For a recorded run on two inputs: what the net answers over their plane after each recruit, and
/// what each recruit itself puts out. A map is a list of pairs, a level and how many points in a
/// row have it, from the top left. Null for any other number of inputs.
nlohmann::ordered_json plane_maps(const RunResult& result);

}  // namespace cascore
