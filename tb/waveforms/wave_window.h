#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "systemc/engines.h"
#include "tb/timeline.h"

namespace cascore {

/// The cycles that go into a waveform.
struct WaveWindow {
  /// Enough, on the two spirals, for the end of a pool, an installation and some output epochs.
  static constexpr std::int64_t kDefaultCycles = 12'000;

  std::int64_t first = 0;
  std::int64_t end = std::numeric_limits<std::int64_t>::max();

  [[nodiscard]] bool holds(std::int64_t cycle) const { return cycle >= first && cycle < end; }
};

/// A window of `cycles` from a cycle, or around an event, with a quarter of it before the event.
/// Without a moment it takes the first neuron's installation, or the start of a run that adds none.
/// Throws InputError if the run ends before the moment.
WaveWindow place_window(const ChipJob& job, const std::optional<Moment>& moment,
                        std::int64_t cycles, const ProgressCallback& on_progress = {});

}  // namespace cascore
