#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "sw/learn/whole_net/layers.h"

namespace cascore {

/// The step for a row is 2^-shift, or the power of two below 2^-guard over the row's squared
/// length if that is less. It is then halved `cooling` times.
struct StepSize {
  int shift = 0;
  int guard = 0;
  int cooling = 0;
  /// An error counts in full up to 2^headroom. No weight moves by more than 2^-6 times its unit, or
  /// with headroom 2^-2.
  int headroom = 0;
};

/// What a row's errors come to, summed over the outputs.
struct RowErrors {
  double squares = 0;
  /// Each error times its size up to 1, so that a few wild rows do not drown the rest.
  double loss = 0;
  double worst = 0;
  std::int64_t misses = 0;  ///< Rows that score() found to be misclassified.

  RowErrors& operator+=(const RowErrors& other) {
    squares += other.squares;
    loss += other.loss;
    worst = std::max(worst, other.worst);
    misses += other.misses;
    return *this;
  }
};

/// What the rows that are learned are disturbed by.
struct Noise {
  double reach = 0;  ///< Each input moves by up to this, evenly.
  /// So many neurons are silent for each kKeptNeurons that are not, and the rest make up for them.
  int dropout = 0;
  static constexpr int kKeptNeurons = 16;
  static constexpr int kMostDropout = 4;
};

/// A weight loses `part` of itself, and then one from an input moves by `pull` against its sign.
/// Biases are spared.
struct Decay {
  static constexpr Format kFormat{20, 23};

  double part = 0;
  double pull = 0;
};

/// Analog synapses and neurons, which make an array's weighted sums in place of its multipliers.
/// The array sets their weights and reads their converters, and knows nothing else of them.
class ArrayDevices {
 public:
  virtual ~ArrayDevices() = default;

  /// One neuron's sum. Hidden layers count from 1, and the outputs are layer 0.
  virtual double weigh(int layer, int neuron, const Eigen::ArrayXd& weights,
                       const Eigen::ArrayXd& units) = 0;
  /// What the logic reads of a layer's sums. Those of tanh neurons it does not read, so they only
  /// get their noise.
  virtual void read_sums(Function function, Eigen::ArrayXd& sums) = 0;
  /// What it reads of the values or the slopes of tanh neurons.
  virtual void read_tanh(Eigen::ArrayXd& signals) = 0;
};

/// A whole net with the rows that it learns from, and the arithmetic of one row at a time. With a
/// chip's formats every result is an exact integer, the same on every CPU.
/// RTL twin: cascore_array.
class Array {
 public:
  /// With the hinge, an output beyond its target has no error. Devices need formats, and must
  /// outlive the array.
  static std::unique_ptr<Array> make(const std::optional<Formats>& formats, const Shape& shape,
                                     bool hinge, ArrayDevices* devices = nullptr);
  virtual ~Array() = default;

  /// Hidden neurons are kRelu or kTanh.
  virtual void load(const Layers& layers) = 0;
  [[nodiscard]] virtual Layers layers() const = 0;
  /// Where the loaded weights lie until the next load(), in an order that suits this CPU.
  [[nodiscard]] virtual std::span<std::byte> ram() = 0;
  /// Works on the ram() of another array, which has loaded layers of these functions and sizes.
  virtual void attach(const Layers& outline, std::byte* ram) = 0;

  virtual void hold(int row, std::span<const float> inputs, std::span<const float> targets) = 0;
  /// On a chip, the same from the words of a row: the targets, the bias and the inputs.
  virtual void hold_words(int row, std::span<const std::int16_t> words) = 0;

  /// The validation network: it answers a row, and changes nothing.
  virtual RowErrors score(int row) = 0;
  /// The training network: it answers a row, and then moves every weight against its gradient.
  /// The noise of each unit follows from `key`.
  virtual RowErrors learn(int row, StepSize step, const Noise& noise = {},
                          std::uint32_t key = 0) = 0;
  /// The neurons that had a delta in the latest learn(). Outputs are numbered on from hidden ones,
  /// and later layers come first.
  [[nodiscard]] virtual std::span<const int> blamed() const = 0;
  /// Those of the latest row, from before it was learned.
  virtual void read_answer(std::span<float> outputs, std::span<float> errors) const = 0;

  virtual void decay(const Decay& decay) = 0;
  /// On a chip, the code of each master weight: a row for each unit, and a column for each neuron
  /// and then each output. Those that a neuron lacks are left alone.
  virtual void read_masters(Eigen::MatrixXi& codes) const = 0;

  /// Outputs and errors that were limited to the value format.
  [[nodiscard]] virtual std::uint64_t saturations() const = 0;
};

}  // namespace cascore
