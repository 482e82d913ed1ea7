#pragma once

#include <Eigen/Core>
#include <cmath>
#include <cstdint>
#include <map>
#include <numbers>
#include <utility>
#include <vector>

#include "sw/learn/random_stream.h"
#include "systemc/analog/die.h"

namespace cascore {

/// Standard normal numbers, by Box and Muller, that are the same with every library.
class NormalStream {
 public:
  explicit NormalStream(std::uint64_t seed) : state_(random_state_for(seed)) {}

  double next() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  /// Two steps, because one xorshift step leaves neighbours related.
  double uniform() {
    state_ = next_random(next_random(state_));
    return std::ldexp(state_, -32);
  }

  std::uint32_t state_;
};

/// The hidden errors of a die's synapses and neurons. Every output has a circuit of its own, and so
/// has every candidate for every neuron: a winner stays on the devices that it learned on.
class Devices {
 public:
  explicit Devices(const Die& die) : die_(die) {}

  /// Turns the weights that one neuron's DACs are set to into those that it acts with. The offsets
  /// all join the bias, whose unit is a constant 1.
  void distort(int bank, int neuron, Eigen::Ref<Eigen::VectorXd> weights) {
    const Circuit& circuit = circuit_of(bank, neuron, weights.size());
    double offset = circuit.offset;
    for (Eigen::Index synapse = 0; synapse < weights.size(); ++synapse) {
      weights[synapse] *= circuit.synapses[synapse].gain;
      offset += circuit.synapses[synapse].offset;
    }
    weights[0] += offset;
    weights *= circuit.gain;
  }

 private:
  struct Synapse {
    double gain = 1;
    double offset = 0;
  };
  struct Circuit {
    NormalStream draws;
    double gain = 1;
    double offset = 0;
    std::vector<Synapse> synapses{};
  };

  /// Draws a circuit's devices when they are first used, in an order that use does not change.
  const Circuit& circuit_of(int bank, int neuron, Eigen::Index synapses) {
    const std::uint64_t place =
        std::uint64_t{random_state_for(die_.seed)} << 32U | bank << 16 | neuron;
    auto [entry, is_new] = circuits_.try_emplace(place, Circuit{NormalStream(place)});
    Circuit& circuit = entry->second;
    if (is_new) {
      circuit.gain += die_.neuron_mismatch * circuit.draws.next();
      circuit.offset += die_.neuron_offset * circuit.draws.next();
    }
    while (std::ssize(circuit.synapses) < synapses) {
      circuit.synapses.push_back(
          {1 + die_.mismatch * circuit.draws.next(), die_.offset * circuit.draws.next()});
    }
    return circuit;
  }

  Die die_;
  std::map<std::uint64_t, Circuit> circuits_;
};

}  // namespace cascore
