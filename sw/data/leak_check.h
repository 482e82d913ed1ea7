#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sw/data/schema.h"

namespace cascore {

/// Measures how much a single column tells about the targets, on a fixed sample of the rows.
class LeakCheck {
 public:
  /// Each of `rows` must have its targets.
  LeakCheck(const Table& table, const Schema& schema, const Rows& rows);

  /// The share of the targets' variety that lies between rows with unlike values in the column. It
  /// is near 1 for an id that was handed out class by class, and 0 if chance could explain it.
  [[nodiscard]] double share_told_by(const Column& column) const;

 private:
  /// The targets' sum of squares about their mean, for some places in the sample.
  [[nodiscard]] double scatter(std::span<const std::size_t> places) const;

  Rows sample_;
  bool has_classes_;
  /// For each target and place, how many sampled values are lower: a wild one counts for little.
  std::vector<std::vector<std::size_t>> ranks_;
};

}  // namespace cascore
