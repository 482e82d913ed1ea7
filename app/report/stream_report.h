#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "sw/run/stream_score.h"

namespace cascore {

/// Adds the error over time to a report, and for a regression the stream's answers.
void add_stream_to_report(nlohmann::ordered_json& report, const StreamScore& score,
                          const Encoding& encoding);

/// What write_report() needs for `cascore stream`. `run` is the run as --json prints it, and
/// `summary` as a person reads it.
nlohmann::ordered_json stream_report(const std::string& data, const StreamScore& score,
                                     const Encoding& encoding, const nlohmann::ordered_json& run,
                                     const std::string& summary);

}  // namespace cascore
