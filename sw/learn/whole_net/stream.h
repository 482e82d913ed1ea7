#pragma once

#include <vector>

#include "sw/learn/whole_net/column_ranges.h"

namespace cascore {

/// Stands between a stream and whole-net descent, on any engine. It keeps the columns within the
/// value format, has the net rescaled when a range changes, and has it saved before it is read.
class RangedStream final : public SampleStream {
 public:
  /// `source` must outlive it.
  RangedStream(SampleStream& source, StreamState state)
      : source_(source), state_(std::move(state)), ranges_(state_.ranges) {}
  RangedStream(const RangedStream&) = delete;
  RangedStream& operator=(const RangedStream&) = delete;

  bool next(Sample& sample) override;
  void answer(std::span<const float> outputs) override;
  [[nodiscard]] bool waits_for_answers() const override;
  void attach(const NetReader& read_net) override;

  /// Adds to an engine's net what only this knows of the stream.
  [[nodiscard]] Network completed(Network network) const;

 private:
  SampleStream& source_;
  StreamState state_;
  ColumnRanges ranges_;
  Sample sample_;
  std::vector<float> outputs_;
  bool is_saved_ = false;
};

}  // namespace cascore
