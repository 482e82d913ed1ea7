#include "sw/rules/rule_circuit.h"

#include <algorithm>
#include <cmath>

namespace cascore {

Signal& Signal::operator+=(const Signal& other) {
  for (const auto& [unit, weight] : other.weights) weights[unit] += weight;
  return *this;
}

Signal operator*(double factor, Signal signal) {
  for (auto& [unit, weight] : signal.weights) weight *= factor;
  return signal;
}

double Signal::largest_weight() const {
  double largest = 0;
  for (const auto& [unit, weight] : weights) largest = std::max(largest, std::abs(weight));
  return largest;
}

Signal Circuit::sign_of(Signal sum, double margin, double strength) {
  while (true) {
    const double wanted = strength / margin;
    const double allowed = std::nextafter(kMaxRuleWeight / sum.largest_weight(), 0.0);
    neurons_.push_back(std::min(wanted, allowed) * sum);
    sum = {{{inputs_ + neurons_.size(), 1.0}}};
    if (wanted <= allowed) return sum;
    margin = std::tanh(allowed * margin);
  }
}

void Circuit::add_output(const Signal& truth, double strength) {
  const bool fits = strength * truth.largest_weight() <= kMaxRuleWeight;
  outputs_.push_back(strength * (fits ? truth : sign_of(truth, 1, strength)));
}

std::vector<bool> Circuit::needed_units() const {
  std::vector<bool> needed(1 + inputs_ + neurons_.size());
  needed[0] = true;
  const auto need = [&](const Signal& signal) {
    for (const auto& [unit, weight] : signal.weights) needed[unit] = true;
  };
  std::ranges::for_each(outputs_, need);
  for (std::size_t neuron = neurons_.size(); neuron-- > 0;) {
    if (needed[1 + inputs_ + neuron]) need(neurons_[neuron]);
  }
  return needed;
}

Circuit::Pruned Circuit::pruned() const {
  const std::vector<bool> needed = needed_units();
  std::vector<Eigen::Index> renumbered(needed.size());
  Eigen::Index units = 1;
  const auto column_of = [&](const Signal& signal) {
    Eigen::VectorXd column = Eigen::VectorXd::Zero(units);
    for (const auto& [unit, weight] : signal.weights) column[renumbered[unit]] = weight;
    return column;
  };

  Pruned result;
  Network& network = result.network;
  for (std::size_t unit = 1; unit < needed.size(); ++unit) {
    if (!needed[unit]) continue;
    if (unit <= inputs_) {
      result.inputs.push_back(unit - 1);
    } else {
      network.hidden.push_back({column_of(neurons_[unit - 1 - inputs_]), Function::kTanh, nullptr});
    }
    renumbered[unit] = units++;
  }
  network.inputs = static_cast<int>(result.inputs.size());
  network.output_function = Function::kTanh;
  network.outputs.resize(units, std::ssize(outputs_));
  for (Eigen::Index output = 0; output < network.outputs.cols(); ++output) {
    network.outputs.col(output) = column_of(outputs_[output]);
  }
  return result;
}

}  // namespace cascore
