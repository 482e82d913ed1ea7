#include "sw/learn/pass.h"

#include <array>

namespace cascore {

std::string_view name(PassKind kind) {
  constexpr std::array kNames{"solve",      "outputs", "validate", "residuals", "seed",
                              "candidates", "install", "recall",   "receive",   "answer"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view name(Stop stop) {
  constexpr std::array kNames{"none",       "score_threshold", "target_error",  "validation",
                              "max_hidden", "bus_error",       "out_of_region", "bad_packet",
                              "aborted",    "paused",          "stream_end"};
  return kNames.at(static_cast<std::size_t>(stop));
}

}  // namespace cascore
