#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sw/data/encoding.h"

namespace cascore {

/// The error over some rows, kept so that it can be added to.
struct ErrorTally {
  std::int64_t rows = 0;  ///< Those with a target.
  double total = 0;       ///< Misclassified rows, or the sum of each row's mean squared error.

  ErrorTally& operator+=(const ErrorTally& other);
  [[nodiscard]] std::optional<double> error(Task task) const;
};

/// The tally of each row by itself.
std::vector<ErrorTally> row_errors(const Encoding& encoding, const RowMatrix& outputs,
                                   const Answers& answers);

/// It is summed row by row, so it does not depend on how the rows were grouped.
struct StreamScore {
  std::int64_t samples = 0;
  ErrorTally stream;  ///< Each sample predicted before it was learned.
  ErrorTally frozen;  ///< The same samples without learning.
  /// The stream's error in consecutive stretches of equal length; there are never many.
  std::vector<ErrorTally> trend;
  std::int64_t stretch_samples = 256;
  EncodeCounts counts;

  void add(const Encoding& encoding, const EncodedRows& rows, const RowMatrix& outputs);
  void add_frozen(const Encoding& encoding, const EncodedRows& rows, const RowMatrix& outputs);
};

}  // namespace cascore
