#pragma once

#include <cstdint>
#include <functional>
#include <memory>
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

/// Watches a core in every cycle, also while it is idle or in reset.
class Monitor {
 public:
  virtual ~Monitor() = default;

  /// The clock is low, and the inputs and outputs of this cycle have settled.
  virtual void watch(Core& core) = 0;
};

using CoreFactory = std::function<std::unique_ptr<Core>(const Chip& chip, int power_up_seed)>;

/// The surroundings of the RTL in a simulation.
struct Bench {
  std::vector<Probe*> probes{};
  int power_up_seed = 1;
  std::uint32_t stall_seed = 0;  ///< Zero for the documented ports, which never stall.
  std::vector<Monitor*> monitors{};
  /// Builds another form of the core, such as a netlist or a mutant, in place of make_core().
  CoreFactory core{};
};

}  // namespace cascore
