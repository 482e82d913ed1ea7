#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <span>

#include "sw/data/column.h"

namespace cascore {

/// A column's cells in these rows, with `fill` for any that is no number.
inline Eigen::ArrayXd numbers_of(const Column& column, std::span<const std::size_t> rows,
                                 double fill = 0) {
  Eigen::ArrayXd numbers(rows.size());
  std::ranges::transform(rows, numbers.begin(), [&](std::size_t row) {
    return column.is_number(row) ? column.number(row) : fill;
  });
  return numbers;
}

}  // namespace cascore
