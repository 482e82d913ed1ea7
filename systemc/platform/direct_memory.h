#pragma once

#include <cstdint>
#include <span>
#include <tlm>

#include "sw/chip/layout.h"

namespace cascore {

/// The words that DMI grants from some address on, and their latency in cycles.
struct DirectMemory {
  std::span<Word> words;  ///< Empty if DMI was refused.
  int latency = 1;

  static DirectMemory at(tlm::tlm_fw_transport_if<>& target, std::uint64_t byte_address);
};

}  // namespace cascore
