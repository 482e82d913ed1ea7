#pragma once

#include <optional>

#include "sw/driver/chip_learner.h"
#include "systemc/analog/die.h"
#include "systemc/platform/platform.h"
#include "systemc/rtl/probe.h"
#include "systemc/tlm/pass_record.h"

namespace cascore {

ChipFactory tlm_chip(const Chip& chip, const Listeners& listeners = {});
ChipFactory rtl_chip(const Chip& chip, const Bench& bench = {});

/// One job for a simulated chip.
struct ChipJob {
  Chip chip;
  Job job;
  int latency = kDefaultLatency;
  std::optional<Layout> own_layout{};  ///< In place of the tightest one.
  int open_bursts = kMostOpenBursts;

  /// With the region at the start of the memory.
  [[nodiscard]] MemoryTiming memory() const { return {latency, open_bursts, chip.port_bits}; }
  [[nodiscard]] Layout layout() const;
};

/// Who watches a TLM chip in its platform.
struct TlmBench {
  Listeners listeners{};
  /// Gets the region before the job is placed there. It lasts as long as the run.
  std::function<void(const Region&)> on_region{};
};

/// Each builds a platform with just enough memory, and has its host learn the job on the chip.
ChipOutcome learn_on_tlm(const ChipJob& job, const ProgressCallback& on_progress = {},
                         const TlmBench& bench = {});
ChipOutcome learn_on_tlm(const ChipJob& job, const ProgressCallback& on_progress,
                         const PassListener& listener);
ChipOutcome learn_on_rtl(const ChipJob& job, const ProgressCallback& on_progress = {},
                         const Bench& bench = {});

/// The TLM chip's learning logic around the synapses and neurons of one die.
ChipOutcome learn_on_die(const ChipJob& job, const Die& die,
                         const ProgressCallback& on_progress = {}, const TlmBench& bench = {});

}  // namespace cascore
