#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "systemc/rtl/axi_host.h"
#include "systemc/rtl/axi_memory.h"
#include "systemc/rtl/axi_stream.h"
#include "systemc/rtl/probe.h"

namespace cascore {

/// A core with a transactor on each port, clocked one cycle at a time. It needs no SystemC.
/// Attach a memory and reset() it first.
class Harness {
 public:
  Harness(const Chip& chip, Bench bench);

  [[nodiscard]] const Pins& pins() const { return pins_; }
  [[nodiscard]] AxiMemory& memory() { return memory_; }
  [[nodiscard]] AxiStream& stream() { return stream_; }
  [[nodiscard]] AxiHost& host() { return host_; }
  [[nodiscard]] std::vector<Probe*>& probes() { return bench_.probes; }

  /// Holds the reset pin low for the two cycles that the core needs, and resets the transactors.
  void reset();
  void tick();

  /// Each runs until the access is answered, and returns whether the answer is OKAY.
  bool read(std::uint32_t offset, std::uint32_t& value);
  bool write(std::uint32_t offset, std::uint32_t value);
  /// Runs until there is a response in one of the host's queues. Throws ChipFault if none comes.
  AxiHost::Response await(std::deque<AxiHost::Response>& responses);

  [[nodiscard]] bool busy() const { return busy_; }
  [[nodiscard]] bool interrupt() const { return pins_.interrupt_o != 0; }
  /// Cycles since power-up.
  [[nodiscard]] std::int64_t cycle() const { return cycle_; }

 private:
  void settle();
  void clock_edge();

  Bench bench_;
  std::unique_ptr<Core> core_;
  const Pins& pins_;
  AxiMemory memory_;
  AxiStream stream_;
  AxiHost host_;

  std::int64_t cycle_ = 0;
  bool busy_ = false;
  std::int64_t busy_cycles_ = 0;
};

}  // namespace cascore
