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
/// and the chip's limits, and on nothing else in the data.
Settings resolve_settings(const Choices& choices, const Problem& problem, const Occasion& occasion);

/// A step size with which the delta rule is stable on so many units.
double default_stream_step(int inputs, int hidden_units);

}  // namespace cascore
