#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tb/coverage/cover.h"
#include "tb/stimulus/disturbance.h"
#include "tb/stimulus/test_job.h"
#include "tb/verify.h"

namespace cascore {

/// One job of `cascore verify --random`, with all that surrounds it.
struct RandomCase {
  std::uint32_t seed = 0;
  Chip chip;
  TestJob job{};
  int latency = kDefaultLatency;
  bool stalls = false;
  bool thrifty = false;                 ///< See Rig::set_thrifty().
  std::optional<Disturbance> before{};  ///< Befalls an earlier run on the same core.
  std::optional<int> pause_cycle{};     ///< When the host writes PAUSE.
  int open_bursts = kMostOpenBursts;    ///< Of the memory, but not in the earlier run.

  /// Everything follows from the seed, including the chip if none is given.
  static RandomCase draw(std::uint32_t seed, const std::optional<Chip>& chip = std::nullopt,
                         std::int64_t growth_cycles = 150'000);

  [[nodiscard]] std::string describe() const;
};

/// Runs the case on the RTL, under the scoreboard and the protocol checker, and then on the TLM
/// chip, which must agree, and notes the points that it hits in `cover`. The case sets the bench's
/// seeds. For probes and mismatches, cycles count from the first START, which may be that of the
/// disturbed run.
Verification run_case(const RandomCase& random, Cover& cover, Bench bench = {});

}  // namespace cascore
