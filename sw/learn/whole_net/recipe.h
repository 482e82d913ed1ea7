#pragma once

#include <cstdint>

#include "sw/learn/whole_net/layers.h"

namespace cascore {

/// The settings of whole-net descent as the integers that a chip's record holds, which are what
/// every engine runs on. `Field` explains each.
struct DescentRecipe {
  /// Of the ranges of start weights, of noise and of dropout.
  static constexpr Format kRange{19, 12};
  /// A stream's pace is reviewed, and decay acts, once in so many samples. One sample's share of
  /// the decay would be lost in rounding.
  static constexpr int kStreamPeriod = 128;
  /// Over a table the step may reach twice what would cancel a row's error, since few rows are that
  /// long, and later epochs mend what they do.
  static constexpr int kTableGuard = -1;

  /// The parameters need `whole_net`.
  static DescentRecipe of(const Parameters& parameters);

  [[nodiscard]] StartWeights start_weights() const {
    return {tanh != 0 ? Function::kTanh : Function::kRelu, input_range * kRange.lsb(),
            neuron_range * kRange.lsb()};
  }

  int tanh = 0;
  int step_shift = 0;
  int round_epochs = 0;
  int max_rounds = 0;
  int patience = 0;
  int first_neurons = 0;
  int progress_shift = 0;
  int gain_shift = 0;
  int least_fall = 0;
  int input_range = 0;
  int neuron_range = 0;
  int input_noise = 0;
  int dropout = 0;
  int l1_decay = 0;
  int l2_decay = 0;
};

}  // namespace cascore
