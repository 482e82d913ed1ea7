#pragma once

#include <cstdint>
#include <span>
#include <tlm>

#include "sw/chip/layout.h"
#include "sw/chip/memory_timing.h"

namespace cascore {

/// Asks for DMI; a refusal leaves a grant that allows nothing. Returns the limit on open bursts.
int request_dmi(tlm::tlm_fw_transport_if<>& target, std::uint64_t byte_address, bool writes,
                tlm::tlm_dmi& grant);

/// The words that DMI grants from some address on, their latency in cycles, and the limit on
/// open bursts.
struct DirectMemory {
  std::span<Word> words;  ///< Empty if DMI was refused.
  int latency = 1;
  int open_bursts = kMostOpenBursts;

  static DirectMemory at(tlm::tlm_fw_transport_if<>& target, std::uint64_t byte_address);
};

}  // namespace cascore
