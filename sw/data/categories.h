#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sw/data/column.h"

namespace cascore {

/// The different labels in some rows of a column: numbers in rising order, then texts in byte
/// order. The search ends as soon as there are more than `most`.
///
/// `true` and `TRUE` are one label. So are `1` and `1.0`, unless the column holds codes: because
/// `as_written` says so, or because it has a pair such as `01` and `1`, or `1.1` and `1.10`.
std::vector<std::string> distinct_labels(const Column& column, std::span<const std::size_t> rows,
                                         std::size_t most, bool as_written = false);

/// Equal for cells of one value, and for `true` and `TRUE`.
std::string label_key(const Column& column, std::size_t row);

/// Finds the cells of a column in a list of labels, which must outlive it. A cell matches the label
/// that is spelled like it or, failing that, the only one of its value or its letters.
class LabelMatcher {
 public:
  static constexpr int kNoMatch = -1;

  /// With `single_precision`, the labels that are numbers may have been rounded to it.
  LabelMatcher(const Column& column, const std::vector<std::string>& labels,
               bool single_precision = false);

  /// The index of the label of a row, or kNoMatch. A missing cell matches only its own mark.
  [[nodiscard]] int match(std::size_t row) const;

 private:
  [[nodiscard]] int find_rounded(double number) const;

  const Column& column_;
  std::vector<const char*> labels_;
  bool single_precision_;
  mutable std::unordered_map<std::uint64_t, int> found_;
};

}  // namespace cascore
