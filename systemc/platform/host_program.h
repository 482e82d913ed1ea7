#pragma once

#include <cstdint>
#include <functional>

#include "sw/chip/timing.h"
#include "sw/driver/chip_learner.h"

namespace cascore {

/// What the platform's processor runs.
using HostProgram = std::function<void(Bus&, const Region&)>;

struct PlatformOptions {
  /// The memory holds this many pages, of which the program gets those from `first_page` on.
  std::int64_t pages = 1;
  std::int64_t first_page = 0;
  int latency = kDefaultLatency;
  int open_bursts = kMostOpenBursts;
  /// The longest that the host sleeps without an interrupt.
  std::int64_t sleep_cycles = 50'000;
  /// What feeds the chip's stream, and the format of its values.
  SampleStream* stream = nullptr;
  Format value_format{};
};

}  // namespace cascore
