#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "sw/learn/random_stream.h"
#include "sw/learn/whole_net/net_pass.h"

namespace cascore {

/// Gives each of so many rows once, in an order that three random keys decide. It scrambles a
/// counter by shifts and sums, which can be undone, and passes over what lies beyond the rows.
/// RTL twin: cascore_row_order.
class RowOrder {
 public:
  static constexpr int kKeys = 3;

  RowOrder(int rows, std::uint32_t& random_state)
      : rows_(rows), bits_(std::max<int>(std::bit_width(rows_ - 1), 2)) {
    for (std::uint32_t& key : keys_) key = std::exchange(random_state, next_random(random_state));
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

  /// The numbers that have been scrambled so far.
  [[nodiscard]] int tries() const { return static_cast<int>(counter_); }

 private:
  std::uint32_t rows_;
  int bits_;
  std::array<std::uint32_t, kKeys> keys_{};
  std::uint32_t counter_ = 0;
};

/// The rows that share one sweep of the weights.
struct RowPair {
  std::optional<int> row{};
  std::optional<int> validation_row{};
  std::uint32_t key = 0;  ///< Of the noise on `row`.
  int tries = 0;          ///< That RowOrder took to find it.
};

/// The rows of an epoch or a validate pass. The validation rows go with the last of the others, so
/// that they meet the weights at their latest.
/// RTL twin: cascore_row_fetcher.
class RowPlan {
 public:
  /// An epoch draws on the random stream, which must outlive this.
  RowPlan(const NetPass& pass, const Shape& shape, std::uint32_t& random_state)
      : rows_(pass.rows),
        validation_rows_(pass.validation_rows),
        end_(shape.rows()),
        left_(std::max(rows_, validation_rows_)),
        random_state_(random_state) {
    if (pass.kind == PassKind::kEpoch) order_.emplace(rows_, random_state);
  }

  std::optional<RowPair> next() {
    if (left_ == 0) return std::nullopt;
    RowPair pair;
    if (left_ <= validation_rows_) pair.validation_row = end_ - left_;
    --left_;
    if (given_ == rows_) return pair;
    pair.row = given_++;
    if (order_) {
      const int before = order_->tries();
      pair.row = order_->next();
      pair.tries = order_->tries() - before;
      pair.key = std::exchange(random_state_, next_random(random_state_));
    }
    return pair;
  }

 private:
  int rows_;
  int validation_rows_;
  int end_;
  int left_;
  int given_ = 0;
  std::uint32_t& random_state_;
  std::optional<RowOrder> order_;
};

}  // namespace cascore
