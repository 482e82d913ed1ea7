#include "sw/run/whole_net_defaults.h"

#include <algorithm>
#include <cmath>

namespace cascore {
namespace {

/// So that no default hangs on the last bit of a library's pow().
double to_thousandths(double value) { return std::round(value * 1000) / 1000; }

/// How much less an epoch costs than one of about 4,000 rows and 10,000 weights, as a root. A
/// small table costs little either way, so it gets longer rounds and more patience.
double cheapness(const Shape& shape) {
  constexpr double kNeurons = 128;
  const double weights =
      shape.first_units() * (kNeurons + shape.outputs) + kNeurons * (kNeurons / 4 + shape.outputs);
  return std::sqrt(40e6 / (weights * std::max(shape.train_rows, 64)));
}

int at_least(int least, double value) {
  return std::max(least, static_cast<int>(std::lround(value)));
}

}  // namespace

void set_whole_net_defaults(Settings& settings, Task task, const Shape& shape) {
  const double scarcity = 4096.0 / std::max(shape.train_rows, 64);
  const double length = cheapness(shape);
  WholeNet& recipe = settings.whole_net;
  recipe.max_rounds = 256;
  recipe.first_neurons = 32;
  if (task == Task::kClassify) {
    recipe.step = 0x1p-6;
    recipe.round_epochs = at_least(1, 2.4 * length);
    recipe.progress = 0x1p-1;
    recipe.least_gain = 0x1p-5;
    recipe.input_noise = to_thousandths(0.11 * std::pow(scarcity, 0.4));
    recipe.dropout = 0.25;
    recipe.l1_decay = to_thousandths(0.7 * std::pow(scarcity, -0.3));
    recipe.l2_decay = 0.5;
    settings.patience = at_least(2, 2 * length);
    settings.ridge = 0x1p-7;
    // Descent soon leaves the plane of least squares, since it has a hinge.
    settings.sweeps = 8;
  } else {
    // A curve without noise gains for as long as it is given, a little each round.
    recipe.step = 0x1p-4;
    recipe.round_epochs = at_least(1, 3 * length);
    recipe.progress = 0x1p-2;
    recipe.least_gain = 0x1p-7;
    recipe.l1_decay = 0.22;
    recipe.l2_decay = 0.63;
    settings.patience = at_least(2, 4 * length);
  }
  if (settings.goal == Goal::kFit) {
    recipe.max_rounds = 1024;
    recipe.least_gain = 0x1p-7;
    settings.patience *= 4;
  }
}

WholeNet whole_net_recipe(const Settings& settings, const Shape& shape) {
  // A new neuron's sum then has a deviation a little below 1.
  WholeNet recipe = settings.whole_net;
  recipe.input_range = settings.start_range * std::sqrt(2.4 / shape.first_units());
  recipe.neuron_range = settings.start_range * std::sqrt(2.0 / (shape.first_units() + 24));
  return recipe;
}

}  // namespace cascore
