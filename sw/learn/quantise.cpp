#include "sw/learn/quantise.h"

#include <algorithm>

namespace cascore {
namespace {

bool converts(Function function) {
  return function == Function::kLinear || function == Function::kTanh ||
         function == Function::kSigmoid || function == Function::kRelu;
}

class Quantiser {
 public:
  Quantiser(const Formats& formats, QuantiseReport& report) : formats_(formats), report_(report) {}

  /// sigmoid(x) is tanh(x / 2) / 2, so a sigmoid's weights in and out are halved. The caller halves
  /// those out of the net's own outputs. A clipped neuron becomes a linear one that saturates.
  Network convert(Network network) {
    Eigen::VectorXd unit_scales = Eigen::VectorXd::Ones(network.outputs.rows());
    Eigen::Index unit = 1 + network.inputs;
    for (Hidden& hidden : network.hidden) {
      const Function last =
          hidden.source ? hidden.source->network.output_function : hidden.function;
      Function first = hidden.source ? Function::kLinear : hidden.function;
      if (first == Function::kClipped) {
        hidden.weights *= -formats_.value.lowest();
        unit_scales[unit] = -1 / formats_.value.lowest();
        first = Function::kLinear;
      }
      convert_layer(hidden.weights, first, unit_scales);
      if (hidden.source) {
        hidden.source =
            std::make_shared<Source>(Source{hidden.source->name, convert(hidden.source->network)});
      } else {
        hidden.function = first;
      }
      if (last == Function::kSigmoid) unit_scales.segment(unit, hidden.width()).setConstant(0.5);
      unit += hidden.width();
    }
    convert_layer(network.outputs, network.output_function, unit_scales);
    network.formats = formats_;
    if (network.streamed) network.streamed->remainders.clear();
    return network;
  }

 private:
  /// The columns of a layer are softened together, which keeps the order of a net's outputs.
  void convert_layer(Eigen::MatrixXd& weights, Function& function, const Eigen::VectorXd& scales) {
    weights = scales.head(weights.rows()).asDiagonal() * weights;
    if (function == Function::kSigmoid) {
      weights /= 2;
      function = Function::kTanh;
    }
    const Format format = formats_.weight;
    const auto beyond = weights.array() > format.highest() || weights.array() < format.lowest();
    if (function != Function::kTanh) {
      report_.clipped_weights += static_cast<int>(beyond.count());
    } else if (beyond.any()) {
      weights *= format.highest() / weights.cwiseAbs().maxCoeff();
      report_.softened_neurons += static_cast<int>(weights.cols());
    }
    weights = weights.unaryExpr([&](double weight) { return format.nearest(weight); });
  }

  Formats formats_;
  QuantiseReport& report_;
};

}  // namespace

std::optional<Function> function_beyond_chip(const Network& network) {
  for (const Hidden& hidden : network.hidden) {
    if (hidden.source) {
      if (const auto function = function_beyond_chip(hidden.source->network)) return function;
    } else if (!converts(hidden.function) && hidden.function != Function::kClipped) {
      return hidden.function;
    }
  }
  return converts(network.output_function) ? std::nullopt : std::optional(network.output_function);
}

bool has_rectifiers(const Network& network) {
  return network.output_function == Function::kRelu ||
         std::ranges::any_of(network.hidden, [](const Hidden& hidden) {
           return !hidden.source && hidden.function == Function::kRelu;
         });
}

std::optional<Network> quantise(const Network& network, const Formats& formats,
                                QuantiseReport& report) {
  if (function_beyond_chip(network)) return std::nullopt;
  return Quantiser(formats, report).convert(network);
}

}  // namespace cascore
