#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <optional>
#include <vector>

#include "sw/learn/network.h"
#include "sw/learn/sample_stream.h"

namespace cascore {

/// Neurons that see the inputs and all earlier layers.
struct Layer {
  Function function = Function::kLinear;
  Eigen::MatrixXd weights;  ///< Master weights: a row for each unit, and a column for each neuron.

  [[nodiscard]] int fan_in() const { return static_cast<int>(weights.rows()); }
  [[nodiscard]] int size() const { return static_cast<int>(weights.cols()); }
};

/// A net as whole-net descent holds it. The last layer is the outputs.
using Layers = std::vector<Layer>;

int hidden_neurons(const Layers& layers);
std::int64_t weight_count(const Layers& layers);

/// Whether every weight of the net can learn: it has linear outputs, no sources, and only
/// rectifier and tanh neurons.
bool can_descend(const Network& network);

/// The master weights of such a net. Without remainders, each lies half way to the next weight.
Layers to_layers(const Network& network);

/// The net as a chip's multipliers see it, or in floating point.
Network to_network(const Layers& layers, const std::optional<Formats>& formats);
/// The same with the state of a stream, whose remainders become the rest of each master weight.
Network to_network(const Layers& layers, const std::optional<Formats>& formats, StreamState state);

/// The count of hidden neurons up to the end of each of their layers.
std::vector<int> layer_ends(const Layers& layers);
/// The same for a net that add_neurons() has grown.
std::vector<int> layer_ends(int hidden);

void rescale(Layers& layers, const Rescaling& rescaling);

/// What new neurons are like. Their weights lie within these ranges of zero.
struct StartWeights {
  Function function = Function::kRelu;
  double input_range = 0;
  double neuron_range = 0;
};

/// Adds neurons until there are `hidden`, to two layers in turn. The second sees the inputs and the
/// first. A new neuron has random weights in, and none out, so it changes no answer.
void add_neurons(Layers& layers, int hidden, const StartWeights& start,
                 std::uint32_t& random_state);

}  // namespace cascore
