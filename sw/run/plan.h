#pragma once

#include <cstdint>

#include "sw/data/problem.h"
#include "sw/learn/parameters.h"
#include "sw/run/settings.h"

namespace cascore {

/// Turns settings in the user's terms into the learner's parameters, rounded as the engine holds
/// them. Throws InputError, naming the limit and the way out, if the problem exceeds the chip.
///
/// If `max_hidden_is_default` and memory cannot hold that many neurons, it lowers
/// `settings.max_hidden` to what fits, and says so in `notes`.
Parameters plan_run(Settings& settings, bool max_hidden_is_default, const Prepared& prepared,
                    std::uint64_t seed, Notes& notes);

}  // namespace cascore
