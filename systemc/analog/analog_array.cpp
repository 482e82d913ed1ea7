#include "systemc/analog/analog_array.h"

#include <algorithm>

namespace cascore {

const AnalogArray::Circuit& AnalogArray::circuit_of(int layer, int neuron, Eigen::Index synapses) {
  if (layer >= std::ssize(layers_)) layers_.resize(layer + 1);
  std::vector<Circuit>& circuits = layers_[layer];
  if (neuron >= std::ssize(circuits)) circuits.resize(neuron + 1);
  Circuit& circuit = circuits[neuron];
  if (circuit.gains.size() == synapses) return circuit;

  // Weights of 0 leave the offsets, and weights of 1 add the gains.
  Eigen::VectorXd zeros = Eigen::VectorXd::Zero(synapses);
  Eigen::VectorXd ones = Eigen::VectorXd::Ones(synapses);
  die_.devices().distort(layer, neuron, zeros);
  die_.devices().distort(layer, neuron, ones);
  return circuit = {(ones - zeros).array(), zeros[0]};
}

template <typename Change>
void AnalogArray::in_parts(Eigen::ArrayXd& signals, Change change) {
  for (Eigen::Index first = 0; first < signals.size(); first += kBlockRows) {
    auto part = signals.segment(first, std::min<Eigen::Index>(kBlockRows, signals.size() - first));
    column_.col(0).head(part.size()) = part;
    change(static_cast<int>(part.size()));
    part = column_.col(0).head(part.size());
  }
}

double AnalogArray::weigh(int layer, int neuron, const Eigen::ArrayXd& weights,
                          const Eigen::ArrayXd& units) {
  const Circuit& circuit = circuit_of(layer, neuron, weights.size());
  return circuit.offset + (weights * circuit.gains * units).sum();
}

/// A rectifier has the converter of an output, and the logic takes the sign for its slope.
void AnalogArray::read_sums(Function function, Eigen::ArrayXd& sums) {
  in_parts(sums, [&](int count) {
    die_.add_noise(1, count, column_);
    if (function != Function::kTanh) die_.read_output(count, column_.data());
  });
}

void AnalogArray::read_tanh(Eigen::ArrayXd& signals) {
  in_parts(signals, [&](int count) { die_.read_tanh(count, column_.data()); });
}

}  // namespace cascore
