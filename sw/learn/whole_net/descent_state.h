#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "sw/learn/whole_net/layers.h"
#include "sw/learn/whole_net/restraint.h"

namespace cascore {

/// How well a net does on the validation rows or, without any, on the training rows.
struct Merit {
  static constexpr int kUnknown = std::numeric_limits<int>::max();

  int loss = kUnknown;    ///< The average of RowErrors::loss, as a code of the mean format.
  int misses = kUnknown;  ///< Misclassified validation rows.
};

/// Where whole-net descent stands, as a chip's record holds it. `Field` explains the members.
struct Standing {
  /// The last descent halves the step so many times.
  static constexpr int kHalvings = 5;

  int hidden = 0;
  Restraint restraint{};
  Merit merit{};

  // The smallest net that no larger one has beaten, as it stood when it was outgrown.
  int kept_hidden = 0;
  Restraint kept_restraint{};
  Merit kept_merit{};

  int training_loss = Merit::kUnknown;
  int lowest_loss = Merit::kUnknown;
  int idle_rounds = 0;
  int rounds = 0;
  int hidden_rounds = 0;
  int halvings = 0;
  int epochs = 0;
  std::int64_t work = 0;
  Pace pace{};
};

/// Whole-net descent between two rounds, stages or samples. It is all that a run needs to go on
/// exactly.
struct DescentState {
  Standing standing{};
  Layers layers{};
  Layers kept_layers{};
  std::vector<std::int64_t> added_at_epoch{};  ///< For each neuron, in the order of addition.
  std::uint32_t random_state = 1;
};

}  // namespace cascore
