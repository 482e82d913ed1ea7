#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tb/coverage/cover.h"
#include "tb/stimulus/disturbance.h"
#include "tb/stimulus/test_job.h"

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

  /// Everything follows from the seed, including the chip if none is given.
  static RandomCase draw(std::uint32_t seed, const std::optional<Chip>& chip = std::nullopt,
                         std::int64_t growth_cycles = 150'000);

  [[nodiscard]] std::string describe() const;
};

struct CaseResult {
  std::optional<Mismatch> mismatch;
  std::int64_t matched = 0;
  std::int64_t cycles = 0;  ///< Of the job alone.
  Cover cover;
};

/// Runs the case on the RTL, under the scoreboard and the protocol checker, and then on the TLM
/// chip, which must agree. The case sets the bench's seeds. For probes and mismatches, cycles
/// count from the first START, which may be that of the disturbed run.
CaseResult run_case(const RandomCase& random, Bench bench = {});

}  // namespace cascore
