#include "sw/learn/whole_net/layers.h"

#include <algorithm>
#include <utility>

#include "sw/learn/random_stream.h"

namespace cascore {
namespace {

/// Fills the columns that are new, from `first` on, unit by unit. A weight from a neuron may have
/// another range than one from an input.
void draw_weights(Eigen::MatrixXd& weights, int first, int inputs, const StartWeights& start,
                  std::uint32_t& random_state) {
  constexpr double kBiasRange = 0.5;
  for (int unit = 0; unit < weights.rows(); ++unit) {
    const double range = unit == 0        ? kBiasRange
                         : unit <= inputs ? start.input_range
                                          : start.neuron_range;
    for (auto neuron = first; neuron < weights.cols(); ++neuron) {
      weights(unit, neuron) = static_cast<std::int16_t>(random_state >> 16U) * 0x1p-15 * range;
      random_state = next_random(random_state);
    }
  }
}

}  // namespace

int hidden_neurons(const Layers& layers) {
  int neurons = -layers.back().size();
  for (const Layer& layer : layers) neurons += layer.size();
  return neurons;
}

std::int64_t weight_count(const Layers& layers) {
  std::int64_t weights = 0;
  for (const Layer& layer : layers) weights += layer.weights.size();
  return weights;
}

bool can_descend(const Network& network) {
  return network.output_function == Function::kLinear &&
         std::ranges::all_of(network.hidden, [](const Hidden& hidden) {
           return !hidden.source &&
                  (hidden.function == Function::kRelu || hidden.function == Function::kTanh);
         });
}

Layers to_layers(const Network& network) {
  Layers layers;
  int unit = 1 + network.inputs;
  for (const Hidden& hidden : network.hidden) {
    if (layers.empty() || hidden.function != layers.back().function ||
        hidden.weights.rows() > layers.back().fan_in()) {
      layers.push_back({hidden.function, Eigen::MatrixXd(unit, 0)});
    }
    Eigen::MatrixXd& weights = layers.back().weights;
    weights.conservativeResize(Eigen::NoChange, weights.cols() + 1);
    weights.rightCols<1>().setZero();
    weights.rightCols<1>().head(hidden.weights.rows()) = hidden.weights;
    ++unit;
  }
  layers.push_back({Function::kLinear, network.outputs});
  if (!network.formats) return layers;

  const bool has_remainders = network.streamed && !network.streamed->remainders.empty();
  std::size_t index = 0;
  for (Layer& layer : layers) {
    for (double& weight : layer.weights.reshaped()) {
      weight += has_remainders
                    ? network.streamed->remainders.at(index++) * network.formats->master().lsb()
                    : network.formats->weight.lsb() / 2;
    }
  }
  return layers;
}

Network to_network(const Layers& layers, const std::optional<Formats>& formats) {
  Network network{.inputs = layers.back().fan_in() - hidden_neurons(layers) - 1,
                  .formats = formats};
  for (const Layer& layer : layers) {
    Eigen::MatrixXd weights = layer.weights;
    if (formats) {
      for (double& weight : weights.reshaped()) weight = formats->forward_weight().floor(weight);
    }
    if (&layer == &layers.back()) {
      network.outputs = weights;
    } else {
      for (const auto& neuron : weights.colwise())
        network.hidden.push_back({neuron, layer.function});
    }
  }
  return network;
}

Network to_network(const Layers& layers, const std::optional<Formats>& formats, StreamState state) {
  state.remainders.clear();
  for (const Layer& layer : layers) {
    if (!formats) break;
    for (const double weight : layer.weights.reshaped()) {
      const double rest = weight - formats->forward_weight().floor(weight);
      state.remainders.push_back(static_cast<std::int32_t>(formats->master().code(rest)));
    }
  }
  Network network = to_network(layers, formats);
  network.streamed = std::move(state);
  return network;
}

void rescale(Layers& layers, const Rescaling& rescaling) {
  const double factor = std::ldexp(1, rescaling.change);
  for (Layer& layer : layers) {
    if (!rescaling.of_output && rescaling.index < layer.fan_in()) {
      layer.weights.row(rescaling.index) *= factor;
    }
  }
  if (rescaling.of_output && rescaling.index < layers.back().size()) {
    layers.back().weights.col(rescaling.index) *= factor;
  }
}

std::vector<int> layer_ends(const Layers& layers) {
  std::vector<int> ends;
  for (std::size_t layer = 1; layer < layers.size(); ++layer) {
    ends.push_back(layers[layer].fan_in() - layers.front().fan_in());
  }
  return ends;
}

std::vector<int> layer_ends(int hidden) {
  if (hidden > 1) return {(hidden + 1) / 2, hidden};
  return std::vector<int>(hidden, hidden);
}

void add_neurons(Layers& layers, int hidden, const StartWeights& start,
                 std::uint32_t& random_state) {
  const int given = layers.front().fan_in();
  const Eigen::MatrixXd outputs = layers.back().weights;
  layers.pop_back();
  layers.resize(2, {start.function, {}});
  const int old_first = layers[0].size();
  const int old_second = layers[1].size();
  const int first = (hidden + 1) / 2;

  layers[0].weights.conservativeResizeLike(Eigen::MatrixXd::Zero(given, first));
  layers[1].weights.conservativeResizeLike(Eigen::MatrixXd::Zero(given + first, hidden - first));
  draw_weights(layers[0].weights, old_first, given - 1, start, random_state);
  draw_weights(layers[1].weights, old_second, given - 1, start, random_state);
  if (hidden == first) layers.pop_back();

  Eigen::MatrixXd wider = Eigen::MatrixXd::Zero(given + hidden, outputs.cols());
  wider.topRows(given + old_first) = outputs.topRows(given + old_first);
  wider.middleRows(given + first, old_second) = outputs.bottomRows(old_second);
  layers.push_back({Function::kLinear, wider});
}

}  // namespace cascore
