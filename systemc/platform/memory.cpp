#include "systemc/platform/memory.h"

#include <cstring>

#include "systemc/platform/chip_module.h"

namespace cascore {
namespace {

/// Real memory does not start as zeros, and nothing may rely on it.
constexpr Word kUnwritten = 0x5aa5;

}  // namespace

Memory::Memory(const sc_core::sc_module_name& name, std::size_t words, int latency, int open_bursts)
    : sc_module(name),
      words_(words, kUnwritten),
      latency_(clock_cycles(latency)),
      open_bursts_(open_bursts) {
  socket.register_b_transport(this, &Memory::transport);
  socket.register_get_direct_mem_ptr(this, &Memory::grant);
}

void Memory::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const unsigned length = payload.get_data_length();
  if (payload.get_address() + length > size_bytes()) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return;
  }
  if (payload.get_byte_enable_ptr() != nullptr) {
    payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    return;
  }
  unsigned char* place = bytes() + payload.get_address();
  if (payload.is_write()) std::memcpy(place, payload.get_data_ptr(), length);
  if (payload.is_read()) std::memcpy(payload.get_data_ptr(), place, length);
  delay += latency_ + clock_cycles(length / sizeof(Word));
  payload.set_dmi_allowed(true);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

bool Memory::grant(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  dmi.set_dmi_ptr(bytes());
  dmi.set_start_address(0);
  dmi.set_end_address(size_bytes() - 1);
  dmi.allow_read_write();
  dmi.set_read_latency(latency_);
  dmi.set_write_latency(latency_);
  if (auto* limit = payload.get_extension<BurstLimit>()) limit->open_bursts = open_bursts_;
  return payload.get_address() < size_bytes();
}

}  // namespace cascore
