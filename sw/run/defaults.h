#pragma once

#include "sw/data/problem.h"
#include "sw/run/settings.h"

namespace cascore {

/// Fills in what the user left open. The defaults depend on the goal, the task, the number of rows
/// and the chip's limits, and on nothing else in the data.
Settings resolve_settings(const Choices& choices, const Problem& problem, Goal default_goal);

}  // namespace cascore
