#pragma once

#include <cstdint>
#include <vector>

#include "systemc/rtl/core.h"

namespace cascore {

/// Watches a core from START to the interrupt. `cycle` is 0 in the first busy cycle. What a probe
/// throws stops the core, and reaches the host's program.
class Probe {
 public:
  virtual ~Probe() = default;

  /// The clock is low, and the inputs and outputs of this cycle have settled.
  virtual void before_edge(Core& /*core*/, std::int64_t /*cycle*/) {}
  /// The clock has risen to end the cycle.
  virtual void after_edge(Core& /*core*/, std::int64_t /*cycle*/) {}
};

/// The surroundings of the RTL in a simulation.
struct Bench {
  std::vector<Probe*> probes;
  int power_up_seed = 1;
  std::uint32_t stall_seed = 0;  ///< Zero for the documented memory, which never stalls.
};

}  // namespace cascore
