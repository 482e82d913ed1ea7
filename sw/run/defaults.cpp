#include "sw/run/defaults.h"

#include <algorithm>
#include <cmath>

namespace cascore {
namespace {

constexpr int kDefaultMaxHidden = 128;

void set_common(Settings& settings) {
  settings.pool = 8;
  settings.patience = 8;
  settings.ridge = 0x1p-14;
  settings.sweeps = 64;
  settings.window = 8;
  settings.output_windows = 12;
  settings.candidate_windows = 24;
  settings.max_hidden = settings.engine == Engine::kFloat
                            ? kDefaultMaxHidden
                            : std::min(kDefaultMaxHidden, settings.chip.max_hidden);
}

/// Every row counts, so nothing holds the net back: a full cascade, and no decay.
void set_for_fit(Settings& settings, Task task) {
  settings.layer_width = 1;
  settings.score_threshold = task == Task::kClassify ? 0.4 : 0.05;
  settings.output_step = 0x1p-6;
  settings.output_progress = 0x1p-6;
  settings.candidate_step = 0x1p-4;
  settings.candidate_progress = 0x1p-5;
  settings.start_range = 2;
}

/// Many modest neurons side by side generalise better than a few sharp ones in a chain.
void set_for_generalize(Settings& settings, Task task, double rows) {
  settings.holdout = 0.15;
  settings.layer_width = settings.max_hidden;
  settings.output_step = 0x1p-7;
  settings.output_progress = 0x1p-6;
  settings.candidate_step = 0x1p-5;
  settings.candidate_progress = 0x1p-3;
  settings.start_range = 1;
  // More rows need less restraint.
  const double restraint = std::sqrt(4096 / std::max(rows, 64.0));
  settings.output_decay = (task == Task::kClassify ? 0x1p-7 : 0x1p-11) * restraint;
  settings.input_decay = 0x1p-14 * restraint;
}

}  // namespace

Settings resolve_settings(const Choices& choices, const Problem& problem, Goal default_goal) {
  Settings settings = choices.applied_to({.goal = default_goal});
  set_common(settings);
  if (settings.goal == Goal::kFit) {
    set_for_fit(settings, problem.schema.task);
  } else {
    set_for_generalize(settings, problem.schema.task, static_cast<double>(problem.data.rows()));
  }
  // Whoever names an error criterion wants growth to go on until it is met.
  if (settings.target_error > 0) settings.score_threshold = 0;
  return choices.applied_to(settings);
}

}  // namespace cascore
