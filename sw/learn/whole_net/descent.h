#pragma once

#include <functional>
#include <optional>

#include "sw/learn/job.h"

namespace cascore {

/// What a round, or a stage of the last descent, came to. Errors are mean squares over the rows,
/// summed over the outputs.
struct Round {
  std::int64_t epochs = 0;
  double training_error = 0;
  std::optional<double> validation_error;
  const Layers& layers;
};
using RoundObserver = std::function<void(const Round&)>;

/// Cascade Back-Propagation in which every weight learns, after each row:
///
///     pseudo-inverse -> round -> round ... -> last descent on all rows
///                         ^-- add neurons --'
///
/// The job needs Parameters::whole_net. It pauses between rounds, and between the stages of the
/// last descent.
Outcome learn_whole_net(const Job& job, const std::optional<Formats>& formats,
                        const ProgressCallback& on_progress = {},
                        const RoundObserver& on_round = {});

}  // namespace cascore
