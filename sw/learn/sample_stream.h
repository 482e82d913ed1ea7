#pragma once

#include <span>
#include <vector>

namespace cascore {

/// One sample, scaled like the rows.
struct Sample {
  std::vector<float> inputs;
  std::vector<float> targets;
  bool learns = false;  ///< If not, the targets mean nothing and the sample is only answered.
};

/// The world, as a learner in its last stage sees it. Answers come in the order of the samples,
/// but a learner may take the next sample before it answers the last one.
class SampleStream {
 public:
  virtual ~SampleStream() = default;

  /// False at the end of the stream.
  virtual bool next(Sample& sample) = 0;
  /// The outputs for a sample, from before it was learned.
  virtual void answer(std::span<const float> outputs) = 0;
};

}  // namespace cascore
