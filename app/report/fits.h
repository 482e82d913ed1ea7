#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "sw/run/scatter.h"

namespace cascore {

/// Adds one part of a regression's rows to the report's plots of predicted against actual.
void add_fit(nlohmann::ordered_json& report, const std::string& part, const Scatter& scatter,
             const Encoding& encoding);

}  // namespace cascore
