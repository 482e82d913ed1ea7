#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <systemc>

#include "systemc/tlm/chip_block.h"

namespace cascore::blocks {

/// The register file and the interrupt. It refuses the accesses that the RTL refuses.
///
///     kStatus  write  the RegisterValues, with the sequencer's status
///
/// RTL twin: cascore_registers.
class Registers final : public ChipBlock {
 public:
  tlm_utils::simple_target_socket<Registers> host{"host"};
  Link sequencer{"sequencer"};
  sc_core::sc_out<bool> interrupt{"interrupt"};

  SC_HAS_PROCESS(Registers);
  Registers(const sc_core::sc_module_name& name, const Chip& chip);

 private:
  void serve_host(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void serve(const Request& request) override;
  bool read(std::uint32_t offset, std::uint32_t& value);
  bool write(std::uint32_t offset, std::uint32_t value);
  void write_command(Command command);
  void reset();
  void set_pending(bool pending);
  void update_interrupt() { interrupt = pending_; }

  RegisterValues values_;
  sc_core::sc_time started_;
  bool pending_ = false;
  bool resetting_ = false;
  sc_core::sc_event pending_changed_;
};

}  // namespace cascore::blocks
