#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <exception>

#include "systemc/platform/chip_module.h"
#include "systemc/rtl/harness.h"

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
  sc_core::sc_time time_ahead() const;

  tlm_utils::simple_target_socket<RtlChip> host_{"host"};
  tlm_utils::simple_initiator_socket<RtlChip> bus_{"bus"};
  Harness harness_;

  sc_core::sc_time clock_origin_;  ///< The time of the harness's cycle `origin_cycle_`.
  std::int64_t origin_cycle_ = 0;
  sc_core::sc_event accessed_;
  std::exception_ptr failure_;
};

}  // namespace cascore
