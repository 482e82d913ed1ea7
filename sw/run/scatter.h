#pragma once

#include <cstdint>
#include <vector>

#include "sw/data/encoding.h"

namespace cascore {

/// A regression's answers beside its targets, in their own units. Of however many rows, it keeps an
/// evenly spaced few.
class Scatter {
 public:
  /// Of one row, with a value for each target.
  struct Point {
    std::vector<double> actual;
    std::vector<double> predicted;
  };

  /// Passes over rows without a target, and over a classification.
  void add(const Encoding& encoding, const RowMatrix& outputs, const Answers& answers);

  [[nodiscard]] const std::vector<Point>& points() const { return points_; }

 private:
  std::vector<Point> points_;
  std::int64_t rows_ = 0;
  std::int64_t stride_ = 1;
};

}  // namespace cascore
