#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "sw/learn/whole_net/net_learner.h"
#include "systemc/engines.h"

namespace cascore {

/// A pass, and when the chip runs it. Of whole-net descent it has the kind, and the neurons before.
struct TimedPass {
  Pass pass;
  std::int64_t cycle = 0;
  std::int64_t cycles = 0;
  std::int64_t epochs = 0;  ///< Before it.
  /// The neurons that whole-net descent adds in this load, or in the one after this save.
  int new_neurons = 0;
};

/// Runs the reference of whole-net descent under the timing model, while `go_on` says so. It gets
/// each pass once that is over, and the learner with the next pass before it. Returns the MACs.
std::int64_t time_descent(const ChipJob& job,
                          const std::function<bool(const NetPassRecord&, NetLearner&)>& go_on);

/// Runs the reference under the timing model until `wanted` accepts a pass; if none is, to the
/// end. That is hundreds of times faster than the RTL, so it can say in advance where to look.
struct Foresight {
  std::optional<TimedPass> found;
  TimedPass end;  ///< The state after the last pass, if nothing was found.
};
Foresight look_ahead(const ChipJob& job, const std::function<bool(const TimedPass&)>& wanted,
                     const ProgressCallback& on_progress = {});

/// A point in a run, as users name it: `12000`, `epoch:40`, `pool:3` or `neuron:3`.
struct Moment {
  enum class Kind {
    kCycle,
    kEpoch,   ///< The start of that epoch.
    kPool,    ///< The decision to add that neuron.
    kNeuron,  ///< The installation of that neuron.
  };

  Kind kind = Kind::kCycle;
  std::int64_t number = 0;

  /// Throws InputError.
  static Moment parse(const std::string& text);

  [[nodiscard]] bool is_in(const TimedPass& timed) const;
};

Timing timing_of(const ChipJob& job, const Pool& pool);

}  // namespace cascore
