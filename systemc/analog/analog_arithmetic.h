#pragma once

#include <memory>

#include "sw/learn/fixed_arithmetic.h"
#include "systemc/analog/devices.h"

namespace cascore {

/// The arithmetic of the chip that the NASA brief proposes: analog synapses and neurons, and
/// digital learning logic around them.
///
/// A synapse is a multiplying DAC that is set to the high bits of its master weight. A neuron sums
/// the currents, and puts out its value and its slope through a converter. The logic knows the
/// weights that it set and the numbers that it reads, and never the errors of a device.
class AnalogArithmetic : public FixedArithmetic {
 public:
  AnalogArithmetic(const Formats& formats, const Die& die);

  [[nodiscard]] Devices& devices() const { return state_->devices; }

  /// Turns master weights, a neuron to a column, into what acts on the rows. Rows past `incoming`
  /// are a candidate's outgoing weights, which only the logic uses.
  void act(int bank, int first_neuron, int incoming, Eigen::MatrixXd& weights) const;
  /// act() has done that already.
  [[nodiscard]] static Scalar forward_weight(double weight) { return weight; }

  [[nodiscard]] Activation<Scalar> activate(const Vector& sum) const {
    const Activation<Scalar> curve = FixedArithmetic::activate(sum + noise());
    return {convert(curve.value, 1), convert(curve.slope, 1)};
  }
  [[nodiscard]] Vector output(const Vector& sum) const {
    return round(convert(sum + noise(), kOutputRange));
  }

 private:
  static constexpr double kOutputRange = 4;
  static constexpr std::uint32_t kNoiseSamples = 1U << 14U;

  /// All blocks of a chip share its devices and its noise.
  struct State {
    Devices devices;
    Eigen::ArrayXd noise;
    std::uint32_t position;
  };

  /// A stretch of a table, from a random place: drawing each number would cost more than the sums.
  [[nodiscard]] Vector noise() const {
    state_->position = next_random(state_->position);
    return state_->noise.segment<kLanes>(state_->position % kNoiseSamples);
  }

  [[nodiscard]] Vector convert(const Vector& signal, double range) const {
    if (levels_ == 0) return signal;
    const double step = range / levels_;
    return (signal * (1 / step) + 0.5).floor().max(-levels_).min(levels_ - 1) * step;
  }

  std::shared_ptr<State> state_;
  double levels_;  ///< On each side of zero.
};

}  // namespace cascore
