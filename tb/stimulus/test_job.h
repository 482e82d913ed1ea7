#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "systemc/engines.h"
#include "tb/stimulus/dice.h"

namespace cascore {

enum class Targets {
  kSmooth,   ///< A smooth function of the inputs.
  kNoisy,    ///< The same with much noise, so that a net can overlearn it.
  kClasses,  ///< The sign of that function, learned with the hinge.
  kRails,    ///< Inputs and targets at the ends of the value format, and some barely above zero.
};

/// Plays a list of samples, and keeps the answers.
struct ListedStream final : SampleStream {
  std::vector<Sample> samples;
  std::size_t played = 0;
  std::vector<float> answers;

  bool next(Sample& sample) override;
  void answer(std::span<const float> outputs) override;
};

/// The outline of a made-up source network.
struct SourceShape {
  int inputs = 1;
  int outputs = 1;
  int neurons = 0;
  int nesting = 0;  ///< It holds a source of two inputs and two outputs, so many levels deep.
  double largest_weight = 1;
  Function function = Function::kTanh;  ///< Of its neurons.
};

/// A job that owns its rows, sources and stream. Tests may change `parameters`, but not the shape.
struct TestJob {
  Parameters parameters;
  Samples train;
  Samples validation;
  std::vector<Knowledge> sources;
  std::optional<Snapshot> start;
  mutable ListedStream stream;
  std::optional<Layout> layout;  ///< In place of the tightest one.

  /// With the parameters rounded as the chip's registers hold them. Each call rewinds the stream.
  [[nodiscard]] Job job(const Chip& chip = kBaseChip) const;
  [[nodiscard]] ChipJob on(const Chip& chip, int latency = kDefaultLatency) const;
  [[nodiscard]] std::string describe() const;

  /// Offers a source with random weights, and so makes the job one of KBCC.
  void add_source(const SourceShape& shape, Dice& dice, const Chip& chip = kBaseChip);
  /// Streams after growth. One sample in four is only answered.
  void add_stream(int samples, Targets targets, Dice& dice);
  /// Takes over from a paused run.
  void resume(const Snapshot& snapshot);
  /// Takes over from the reference after so many neurons. False if its run ends sooner.
  bool resume_after(int neurons, const Chip& chip = kBaseChip);
};

/// Seeded rows, and settings for a few epochs of every kind of pass: it adds two neurons.
TestJob short_job(const Shape& shape, Targets targets, std::uint32_t seed = 1);

}  // namespace cascore
