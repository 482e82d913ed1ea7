#pragma once

#include <utility>
#include <vector>

#include "sw/learn/whole_net/array.h"
#include "systemc/analog/analog_arithmetic.h"

namespace cascore {

/// A die's synapses and neurons under whole-net descent. Each neuron of each layer has a circuit,
/// with a synapse for each unit in the order of the net.
class AnalogArray final : public ArrayDevices {
 public:
  explicit AnalogArray(AnalogArithmetic die) : die_(std::move(die)) {}

  double weigh(int layer, int neuron, const Eigen::ArrayXd& weights,
               const Eigen::ArrayXd& units) override;
  void read_sums(Function function, Eigen::ArrayXd& sums) override;
  void read_tanh(Eigen::ArrayXd& signals) override;

 private:
  /// What the errors of a circuit's devices come to.
  struct Circuit {
    Eigen::ArrayXd gains;
    double offset = 0;
  };

  const Circuit& circuit_of(int layer, int neuron, Eigen::Index synapses);
  /// Calls `change` with the count of each part of the signals, which it finds in `column_`.
  template <typename Change>
  void in_parts(Eigen::ArrayXd& signals, Change change);

  AnalogArithmetic die_;
  std::vector<std::vector<Circuit>> layers_;
  Columns<double> column_ = Columns<double>::Zero(kBlockRows, 1);
};

}  // namespace cascore
