#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sw/data/encoding.h"
#include "sw/run/scatter.h"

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

/// The error in consecutive stretches of equal length. When they would be too many, they join in
/// pairs.
class Trend {
 public:
  Trend(std::int64_t most_stretches, std::int64_t stretch_samples)
      : most_stretches_(most_stretches), stretch_samples_(stretch_samples) {}

  void add(const ErrorTally& sample);

  [[nodiscard]] const std::vector<ErrorTally>& stretches() const { return stretches_; }
  [[nodiscard]] std::int64_t stretch_samples() const { return stretch_samples_; }
  [[nodiscard]] std::int64_t samples() const { return samples_; }

 private:
  std::int64_t most_stretches_;
  std::int64_t stretch_samples_;
  std::int64_t samples_ = 0;
  std::vector<ErrorTally> stretches_;
};

/// It is summed row by row, so it does not depend on how the rows were grouped.
struct StreamScore {
  std::int64_t samples = 0;
  ErrorTally stream;     ///< Each sample predicted before it was learned.
  ErrorTally frozen;     ///< The same samples without learning.
  Trend trend{16, 256};  ///< Of `stream`, for a summary.
  // For a report.
  Trend curve{128, 32};
  Trend frozen_curve = curve;
  Scatter scatter;
  EncodeCounts counts;

  void add(const Encoding& encoding, const EncodedRows& rows, const RowMatrix& outputs);
  void add_frozen(const Encoding& encoding, const EncodedRows& rows, const RowMatrix& outputs);
};

}  // namespace cascore
