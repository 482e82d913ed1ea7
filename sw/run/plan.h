#pragma once

#include <cstdint>

#include "sw/data/problem.h"
#include "sw/learn/job.h"
#include "sw/run/settings.h"

namespace cascore {

/// Turns settings in the user's terms into the parameters of a job that has all else, rounded as
/// the engine holds them. Throws InputError, naming the limit and the way out, if the problem
/// exceeds the chip.
///
/// If memory cannot hold the default number of neurons, it lowers
/// `settings.max_hidden` to what fits, and says so in `notes`.
void plan_run(Job& job, Settings& settings, const Choices& choices, const Prepared& prepared,
              std::uint64_t seed, Notes& notes);

/// The delta rule with this step size and weight decay.
Streaming streaming_for(double step, double decay);

}  // namespace cascore
