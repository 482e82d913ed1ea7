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

  /// Turns the weights that the DACs are set to, a neuron to a column, into what acts on the rows.
  /// Rows past `incoming` are a candidate's outgoing weights, which only the logic uses.
  void distort(int bank, int first_neuron, int incoming, Eigen::MatrixXd& weights) const;

  /// Disturbs the weighted sums of a group of neurons.
  void add_noise(int neurons, int rows, Columns<Scalar>& sums) const;
  void read_hidden(int rows, Scalar* values, Scalar* slopes) const {
    read_tanh(rows, values);
    read_tanh(rows, slopes);
  }
  void read_tanh(int rows, Scalar* signals) const { convert(1, rows, signals); }
  void read_output(int rows, Scalar* sums) const { convert(kOutputRange, rows, sums); }

 private:
  static constexpr double kOutputRange = 4;
  static constexpr std::uint32_t kNoiseSamples = 1U << 14U;

  /// All blocks of a chip share its devices and its noise.
  struct State {
    Devices devices;
    Eigen::ArrayXd noise;
    std::uint32_t position;
  };

  void convert(double range, int rows, Scalar* signal) const {
    if (levels_ != 0) kernels().digitise(range, levels_, rows, signal);
  }

  std::shared_ptr<State> state_;
  int levels_;  ///< On each side of zero.
};

}  // namespace cascore
