#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace cascore {

struct Network;

/// Reads the whole net out of a running engine, as the end of the run would return it.
using NetReader = std::function<Network()>;

/// Doubles or halves the weights that leave one unit, or those that enter one output.
struct Rescaling {
  int change = 0;  ///< The exponent of the factor: 1, -1, or 0 for none.
  bool of_output = false;
  int index = 0;
};

/// One sample, scaled like the rows.
struct Sample {
  std::vector<float> inputs;
  std::vector<float> targets;
  bool learns = false;  ///< If not, the targets mean nothing and the sample is only answered.
  /// With this, there is no sample and no answer: whole-net descent saves its net, for a NetReader,
  /// and then rescales it.
  std::optional<Rescaling> save{};
};

/// The world, as a learner in its last stage sees it. Answers come in the order of the samples,
/// but a learner may take the next sample before it answers the last one, unless the stream waits.
class SampleStream {
 public:
  virtual ~SampleStream() = default;

  /// False at the end of the stream.
  virtual bool next(Sample& sample) = 0;
  /// The outputs for a sample, from before it was learned.
  virtual void answer(std::span<const float> outputs) = 0;

  /// If so, next() is called only when every sample has been answered and learned: its source may
  /// be waiting for those answers.
  [[nodiscard]] virtual bool waits_for_answers() const { return false; }
  /// An engine that only streams calls this before its first answer. A stream that waits for its
  /// answers may then read the net from within next().
  virtual void attach(const NetReader& /*read_net*/) {}
  /// Whether the next call of next() will.
  [[nodiscard]] virtual bool is_about_to_read() const { return false; }
};

}  // namespace cascore
