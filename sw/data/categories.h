#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sw/data/column.h"

namespace cascore {

/// The different labels in some rows of a column: numbers in rising order, then texts in byte
/// order. The search ends as soon as there are more than `most`.
std::vector<std::string> distinct_labels(const Column& column, std::span<const std::size_t> rows,
                                         std::size_t most);

/// Finds the cells of a column in a list of labels. Numbers match by value. A text matches exactly
/// or, failing that, the only label that differs from it in letter case alone.
class LabelMatcher {
 public:
  static constexpr int kNoMatch = -1;

  LabelMatcher(const Column& column, const std::vector<std::string>& labels);

  /// The index of the label of a row, or kNoMatch; a missing cell matches nothing.
  [[nodiscard]] int match(std::size_t row) const;

 private:
  const Column& column_;
  std::vector<int> text_matches_;
  std::unordered_map<std::string, int> by_key_;
};

}  // namespace cascore
