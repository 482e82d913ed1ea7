#pragma once

#include <array>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "sw/learn/parameters.h"

namespace cascore {

/// A FANN activation of z is `offset + gain * function(shift + scale * z)`.
struct FannActivation {
  Function function;
  double scale = 1;
  double shift = 0;
  double gain = 1;
  double offset = 0;
};

/// By FANN's id. Its stepwise Gaussian, 9, was never implemented and gives 0.
inline constexpr std::array<FannActivation, 20> kFannActivations{{
    {Function::kLinear},
    {Function::kStep, 1, 0, 0.5, 0.5},
    {Function::kStep},
    {Function::kTanh, 1, 0, 0.5, 0.5},
    {Function::kStepwise, 1, 0, 0.5, 0.5},
    {Function::kTanh},
    {Function::kStepwise},
    {Function::kGaussian, std::numbers::sqrt2},
    {Function::kGaussian, std::numbers::sqrt2, 0, 2, -1},
    {Function::kLinear, 1, 0, 0},
    {Function::kElliott, 1, 0, 0.5, 0.5},
    {Function::kElliott},
    {Function::kClipped, 2, -1, 0.5, 0.5},
    {Function::kClipped},
    {Function::kSine},
    {Function::kSine, 1, std::numbers::pi / 2},
    {Function::kSine, 1, 0, 0.5, 0.5},
    {Function::kSine, 1, std::numbers::pi / 2, 0.5, 0.5},
    {Function::kRelu},
    {Function::kLeakyRelu},
}};

/// FANN's z is the weighted sum times the steepness, limited to this over the steepness.
inline constexpr double kFannSumLimit = 150;

inline constexpr int kMaxFannNeurons = 4096;

struct FannLink {
  int from = 0;
  double weight = 0;
};

/// An input, a bias (any other neuron without links), or a neuron proper.
struct FannNeuron {
  int activation = 0;
  double steepness = 0;
  std::vector<FannLink> links{};
};

/// The net sees `((value - mean) / deviation + 1) * factor + new_min`.
struct FannScale {
  double mean = 0;
  double deviation = 1;
  double new_min = -1;
  double factor = 1;
};

/// What decides the outputs of a .net file. Neurons are numbered through the layers.
struct FannNet {
  /// A shortcut net has one bias, after its inputs. A layered net has one at the end of each layer.
  bool shortcut = true;
  std::vector<int> layer_sizes;
  std::vector<FannNeuron> neurons;
  std::vector<FannScale> input_scales;
  std::vector<FannScale> output_scales;

  [[nodiscard]] int inputs() const { return layer_sizes.front() - 1; }
  [[nodiscard]] int outputs() const { return layer_sizes.back() - (shortcut ? 0 : 1); }
};

bool is_fann_net(std::string_view text);

/// Reads a floating-point or fixed-point file. Throws InputError, naming the line and the field.
FannNet parse_fann(std::string_view text);

}  // namespace cascore
