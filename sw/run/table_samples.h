#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <utility>

#include "sw/data/encoding.h"
#include "sw/learn/evaluator.h"
#include "sw/learn/sample_stream.h"
#include "sw/run/stream_score.h"

namespace cascore {

/// Where a stream's rows come from, a part at a time, and where its answers and its nets go.
struct StreamSource {
  /// From one row to `most`, or nothing at the end.
  std::function<std::optional<EncodedRows>(const Encoding&, std::size_t most)> next_rows;
  bool learns = true;
  /// Gets each part with its outputs, and the score so far.
  std::function<void(const EncodedRows&, const RowMatrix&, const StreamScore&)> on_answers{};
  /// A part is asked for only when the one before has its answers.
  bool live = false;
  /// If above 0, `on_net` gets the whole net each time that so many more samples are learned.
  std::int64_t net_every = 0;
  std::function<void(const Network&, const StreamScore&)> on_net{};
  /// For run_stream(): a row is learned only when so many more have been answered.
  std::int64_t label_delay = 0;
  /// For run(): throws, before any growth, if a row that will come is bad.
  std::function<void(const Encoding&)> check{};
};

/// Feeds rows to a learner sample by sample, and scores its answers. Its memory does not grow.
class TableSamples final : public SampleStream {
 public:
  /// `frozen`, if given, is scored on the same rows.
  TableSamples(const StreamSource& source, const Encoding& encoding, Evaluator frozen)
      : source_(source), encoding_(encoding), frozen_(std::move(frozen)) {}

  bool next(Sample& sample) override;
  void answer(std::span<const float> outputs) override;
  [[nodiscard]] bool waits_for_answers() const override;
  void attach(const NetReader& read_net) override { read_net_ = read_net; }
  [[nodiscard]] bool is_about_to_read() const override;

  [[nodiscard]] const StreamScore& score() const { return score_; }

 private:
  struct Part {
    EncodedRows rows;
    RowMatrix outputs;
    Eigen::Index sent = 0;
    Eigen::Index answered = 0;
  };

  bool open_part();
  void close(const Part& part);

  const StreamSource& source_;
  const Encoding& encoding_;
  Evaluator frozen_;
  NetReader read_net_;
  std::deque<Part> parts_;
  StreamScore score_;
  std::size_t part_rows_ = 1;
  std::chrono::steady_clock::time_point opened_at_;
};

}  // namespace cascore
