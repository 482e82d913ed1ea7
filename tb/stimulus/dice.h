#pragma once

#include <cmath>
#include <cstdint>

#include "sw/learn/random_stream.h"

namespace cascore {

/// Unlike the standard distributions, it gives the same numbers with every library. Draw once in a
/// statement or in braces, since the order in which arguments are evaluated is not fixed.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(random_state_for(seed)) {}

  std::uint32_t word() { return state_ = next_random(state_); }
  double real(double least, double greatest) {
    return least + (greatest - least) * std::ldexp(word(), -32);
  }
  int whole(int least, int greatest) {
    return least + static_cast<int>(real(0, greatest - least + 1.0));
  }
  bool one_in(int count) { return whole(1, count) == 1; }
  double sign() { return one_in(2) ? 1 : -1; }
  /// From 1 to `greatest`, with each doubling equally likely.
  int size(int greatest) { return static_cast<int>(std::pow(greatest + 1.0, real(0, 1))); }
  /// A size up to `usual`, but now and then up to `greatest`.
  int size(int usual, int greatest) { return size(one_in(16) ? greatest : usual); }

 private:
  std::uint32_t state_;
};

}  // namespace cascore
