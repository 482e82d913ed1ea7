#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <exception>
#include <memory>
#include <optional>

#include "systemc/platform/chip_module.h"
#include "systemc/rtl/axi_memory.h"
#include "systemc/rtl/axi_stream.h"
#include "systemc/rtl/core.h"
#include "systemc/rtl/probe.h"

namespace cascore {

/// The Verilated core behind AXI transactors, with the sockets of the TLM chip.
///
/// There is no sc_clock: the core runs ahead in batches of cycles and then waits for as long. The
/// clock stands still while the core is idle and no register is accessed.
class RtlChip final : public ChipModule {
 public:
  SC_HAS_PROCESS(RtlChip);
  RtlChip(const sc_core::sc_module_name& name, const Chip& chip, Bench bench = {});

 private:
  void start_of_simulation() override;
  void run_clock();
  void serve_host(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  bool read(std::uint32_t offset, std::uint32_t& value);
  bool write(std::uint32_t offset, std::uint32_t value);
  /// Runs cycles until one in which `signal`, an output of the core, is high.
  void tick_through(const std::uint8_t& signal);
  void tick();
  sc_core::sc_time time_ahead() const;

  tlm_utils::simple_target_socket<RtlChip> host_{"host"};
  tlm_utils::simple_initiator_socket<RtlChip> bus_{"bus"};
  std::unique_ptr<Core> core_;
  const Pins& pins_;
  Bench bench_;
  std::optional<AxiMemory> memory_;
  AxiStream stream_{*this, bench_.stall_seed};

  bool busy_ = false;
  std::int64_t busy_cycles_ = 0;
  sc_core::sc_time clock_origin_;  ///< The core has run up to this time plus `ticks_`.
  std::int64_t ticks_ = 0;
  sc_core::sc_event accessed_;
  std::exception_ptr failure_;
};

}  // namespace cascore
