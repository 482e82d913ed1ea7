#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <cstdint>
#include <systemc>

namespace cascore {

/// The system bus: memory from address zero, and the chip's registers at kRegisterBase.
class Interconnect : public sc_core::sc_module {
 public:
  static constexpr std::uint64_t kRegisterBase = std::uint64_t{1} << 32;

  tlm_utils::multi_passthrough_target_socket<Interconnect> masters{"masters"};
  tlm_utils::simple_initiator_socket<Interconnect> memory{"memory"};
  tlm_utils::simple_initiator_socket<Interconnect> registers{"registers"};

  explicit Interconnect(const sc_core::sc_module_name& name) : sc_module(name) {
    masters.register_b_transport(this, &Interconnect::transport);
    masters.register_get_direct_mem_ptr(this, &Interconnect::grant);
  }

 private:
  void transport(int /*master*/, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (payload.get_address() < kRegisterBase) return memory->b_transport(payload, delay);
    payload.set_address(payload.get_address() - kRegisterBase);
    registers->b_transport(payload, delay);
  }

  bool grant(int /*master*/, tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
    return payload.get_address() < kRegisterBase && memory->get_direct_mem_ptr(payload, dmi);
  }
};

}  // namespace cascore
