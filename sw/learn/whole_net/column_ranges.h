#pragma once

#include <span>

#include "sw/learn/sample_stream.h"
#include "sw/learn/whole_net/layers.h"

namespace cascore {

/// Keeps the columns of a stream within the value format, by dividing each by a power of two. The
/// column's weights change with it, so that the net's answers stay what they were.
class ColumnRanges {
 public:
  /// `ranges` must outlive it, and follow the stream.
  explicit ColumnRanges(std::vector<ColumnRange>& ranges) : ranges_(ranges) {}

  /// From the scale that the stream began with to that of the net. A sample with a target that
  /// must be clamped is not learned: if that is no marker, its range will widen until it fits.
  const Sample& scale(const Sample& sample);

  /// The way back, for the answer to that sample. With an input that was clamped, as when a sensor
  /// drops out, a net may answer anything, so that answer is kept among the targets so far.
  void unscale(std::span<float> outputs) const;

  /// Takes note of that sample, which has targets, and of the net's own outputs for it.
  void follow(const Sample& sample, std::span<const float> outputs);
  /// Changes a range that should change, and says what the net must do about it.
  std::optional<Rescaling> relieve();

 private:
  std::vector<ColumnRange>& ranges_;
  Sample scaled_;
};

}  // namespace cascore
