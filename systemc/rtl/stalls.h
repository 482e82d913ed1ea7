#pragma once

#include <cstdint>

#include "sw/learn/random_stream.h"

namespace cascore {

/// Makes a channel stall in one cycle out of four, at random; with a seed of zero, never.
class Stalls {
 public:
  explicit Stalls(std::uint32_t seed) : state_(seed) {}

  bool now() {
    if (state_ == 0) return false;
    state_ = next_random(state_);
    return state_ % 4 == 0;
  }

 private:
  std::uint32_t state_;
};

}  // namespace cascore
