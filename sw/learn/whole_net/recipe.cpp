#include "sw/learn/whole_net/recipe.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sw/learn/whole_net/array.h"

namespace cascore {
namespace {

int code_in(const Format& format, double value) {
  return static_cast<int>(format.nearest_code(value));
}

/// Every chip's weights reach 4.
int start_range(double range) { return code_in({15, DescentRecipe::kRange.fraction}, range); }

}  // namespace

DescentRecipe DescentRecipe::of(const Parameters& parameters) {
  constexpr double kRoundingLossOfAWeight = 0x1p-22;
  constexpr double kReachPerDeviation = 1.75;
  constexpr Format kDecay{29, Decay::kFormat.fraction};

  DescentRecipe recipe{.tanh = parameters.unit == Function::kTanh ? 1 : 0};
  if (parameters.stages == Stages::kStream) {
    const Streaming& streaming = parameters.streaming;
    recipe.step_shift = Streaming::kLargestStepShift + streaming.shift;
    recipe.l2_decay = code_in(
        Decay::kFormat, std::ldexp(streaming.decay * kStreamPeriod, -Streaming::kLargestStepShift));
    return recipe;
  }

  const WholeNet& given = parameters.whole_net.value();
  const Shape& shape = parameters.shape;
  recipe.step_shift = -std::ilogb(given.step);
  recipe.round_epochs = given.round_epochs;
  recipe.max_rounds = given.max_rounds;
  recipe.patience = std::min(parameters.patience, given.max_rounds);
  recipe.first_neurons = std::min(given.first_neurons, parameters.max_hidden);
  recipe.progress_shift = -std::ilogb(given.progress);
  recipe.gain_shift = -std::ilogb(given.least_gain);
  recipe.least_fall =
      code_in(Formats::mean(), kRoundingLossOfAWeight * shape.first_units() * shape.outputs);
  recipe.input_range = start_range(given.input_range);
  recipe.neuron_range = start_range(given.neuron_range);
  recipe.input_noise = code_in(kRange, given.input_noise * kReachPerDeviation);
  recipe.dropout = code_in(kRange, given.dropout * Noise::kKeptNeurons);
  // Decay acts once an epoch, with the step of a row whose inputs are all 1.
  const int inputs_shift = std::bit_width(static_cast<unsigned>(shape.inputs)) + kTableGuard;
  const double step = std::ldexp(1, -std::max(recipe.step_shift, inputs_shift));
  recipe.l1_decay = code_in(kDecay, given.l1_decay * step);
  recipe.l2_decay = code_in(kDecay, given.l2_decay * step);
  return recipe;
}

}  // namespace cascore
