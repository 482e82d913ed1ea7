#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sw/data/encoding.h"

namespace cascore {

/// A part of the user's rows, with the net's outputs for them.
struct AnsweredRows {
  const EncodedRows& rows;
  RowMatrix outputs;
};

/// How a net compares with guessing, which always gives the commonest class of the training rows,
/// or their mean.
struct Assessment {
  double baseline_error = 0;
  /// For each class, the fraction of its rows that were found; none if it has no rows.
  std::vector<std::optional<double>> recall;
  /// The net halves the loss of guessing, or lowers it by more than chance would.
  bool beats_guessing = false;
};

/// If `balanced`, each class counts as much as any other in `beats_guessing`.
Assessment assess(const Encoding& encoding, const EncodedRows& training, const AnsweredRows& judged,
                  bool balanced);

/// The rows of each class.
std::vector<std::size_t> class_sizes(const Encoding& encoding, const Answers& answers);

}  // namespace cascore
