#pragma once

#include <cstdint>
#include <vector>

#include "sw/learn/whole_net/layers.h"
#include "sw/learn/whole_net/restraint.h"

namespace cascore {

/// How well a net does on the validation rows or, without any, on the training rows.
struct Merit {
  static constexpr double kUnknown = 1e30;

  double loss = kUnknown;    ///< The average of RowErrors::loss.
  double misses = kUnknown;  ///< Misclassified rows.
};

/// Whole-net descent between two rounds or stages. It is all that a run needs to go on exactly.
struct DescentState {
  /// The last descent halves the step so many times.
  static constexpr int kHalvings = 5;

  Layers layers;
  Restraint restraint;
  Merit merit;  ///< The best of each measure since neurons were last added.

  /// The smallest net that no larger one has beaten, as it stood when it was outgrown.
  Layers kept_layers;
  Restraint kept_restraint;
  Merit kept_merit;

  double training_loss = Merit::kUnknown;  ///< Of the latest round.
  double record = Merit::kUnknown;         ///< The loss to beat, to renew the patience.
  int idle_rounds = 0;
  int rounds = 0;
  int hidden_rounds = 0;  ///< Those with neurons.
  int halvings = 0;       ///< Stages of the last descent that are done.
  std::int64_t epochs = 0;
  std::int64_t work = 0;                     ///< Weights times rows presented.
  std::vector<std::int64_t> added_at_epoch;  ///< For each neuron, in the order of addition.
  std::uint32_t random_state = 1;
};

}  // namespace cascore
