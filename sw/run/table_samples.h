#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "sw/data/encoding.h"
#include "sw/learn/network.h"
#include "sw/learn/sample_stream.h"

namespace cascore {

/// The error over some rows, kept so that it can be added to.
struct ErrorTally {
  std::int64_t rows = 0;  ///< Those with a target.
  double total = 0;       ///< Misclassified rows, or the sum of each row's mean squared error.

  ErrorTally& operator+=(const ErrorTally& other);
  [[nodiscard]] std::optional<double> error(Task task) const;
};

struct StreamScore {
  std::int64_t samples = 0;
  ErrorTally stream;  ///< Each sample predicted before it was learned.
  ErrorTally frozen;  ///< The same samples without learning.
  /// The stream's error in consecutive stretches of equal length; there are never many.
  std::vector<ErrorTally> trend;
  EncodeCounts counts;
};

/// Where a stream's rows come from, a part at a time, and where its answers go.
struct StreamSource {
  std::function<std::optional<Table>()> next_rows;
  bool learns = true;
  /// Gets the outputs for each part, and the score so far.
  std::function<void(const RowMatrix&, const StreamScore&)> on_answers{};
};

/// Feeds tables to a learner sample by sample, and scores its answers. Its memory does not grow.
class TableSamples final : public SampleStream {
 public:
  /// `frozen`, if given, is scored on the same rows.
  TableSamples(const StreamSource& source, const Encoding& encoding, const Network* frozen)
      : source_(source), encoding_(encoding), frozen_(frozen) {}

  bool next(Sample& sample) override;
  void answer(std::span<const float> outputs) override;

  [[nodiscard]] const StreamScore& score() const { return score_; }

 private:
  struct Part {
    EncodedRows rows;
    RowMatrix outputs;
    Eigen::Index sent = 0;
    Eigen::Index answered = 0;
  };

  void close(const Part& part);
  [[nodiscard]] ErrorTally tally(const RowMatrix& outputs, const Answers& answers) const;

  const StreamSource& source_;
  const Encoding& encoding_;
  const Network* frozen_;
  std::deque<Part> parts_;
  StreamScore score_;
  std::int64_t parts_in_stretch_ = 1;
  std::int64_t parts_closed_ = 0;
};

}  // namespace cascore
