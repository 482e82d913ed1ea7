#pragma once

#include "sw/data/problem.h"
#include "sw/run/settings.h"

namespace cascore {

/// What the command, apart from its settings, says about a run.
struct Occasion {
  Goal goal = Goal::kGeneralize;  ///< Unless the user chose one.
  bool has_sources = false;
  bool streams = false;
};

/// Fills in what the user left open. The defaults depend on the goal, the task, the number of rows
/// and the chip's limits, and on nothing else in the data. plan_run() adds those of whole-net
/// descent.
Settings resolve_settings(const Choices& choices, const Problem& problem, const Occasion& occasion);

/// Throws InputError if whole-net descent is to run on a chip that lacks it.
void check_engine_for_descent(const Settings& settings);

/// Whole-net descent shortens the step for each sample that needs it, so it can start long.
inline constexpr double kWholeNetStreamStep = 0x1p-4;

/// A step size with which the delta rule is stable on so many units.
double default_stream_step(int inputs, int hidden_units);

}  // namespace cascore
