#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "sw/learn/random_stream.h"

namespace cascore {

/// Gives each of so many rows once, in an order that three random keys decide. It scrambles a
/// counter by shifts and sums, which can be undone, and passes over what lies beyond the rows.
class RowOrder {
 public:
  RowOrder(int rows, std::uint32_t& random_state)
      : rows_(rows), bits_(std::max<int>(std::bit_width(rows_ - 1), 2)) {
    for (std::uint32_t& key : keys_) {
      random_state = next_random(random_state);
      key = random_state;
    }
  }

  int next() {
    for (;;) {
      std::uint32_t row = counter_++;
      for (int shift = 2; const std::uint32_t key : keys_) {
        row = (row + key + (row << shift++)) & ((1U << bits_) - 1);
        row ^= row >> ((bits_ + 1) / 2);
      }
      if (row < rows_) return static_cast<int>(row);
    }
  }

 private:
  std::uint32_t rows_;
  int bits_;
  std::array<std::uint32_t, 3> keys_{};
  std::uint32_t counter_ = 0;
};

}  // namespace cascore
