#include "systemc/platform/direct_memory.h"

#include <algorithm>

#include "systemc/platform/chip_module.h"

namespace cascore {

int request_dmi(tlm::tlm_fw_transport_if<>& target, std::uint64_t byte_address, bool writes,
                tlm::tlm_dmi& grant) {
  tlm::tlm_generic_payload request;
  request.set_command(writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  request.set_address(byte_address);
  auto* limit = new BurstLimit;
  request.set_extension(limit);  // The request owns it.
  grant.init();
  if (!target.get_direct_mem_ptr(request, grant)) grant.init();
  return std::max(limit->open_bursts, 1);
}

DirectMemory DirectMemory::at(tlm::tlm_fw_transport_if<>& target, std::uint64_t byte_address) {
  tlm::tlm_dmi grant;
  const int open_bursts = request_dmi(target, byte_address, true, grant);
  if (!grant.is_read_write_allowed()) return {};
  unsigned char* first = grant.get_dmi_ptr() + (byte_address - grant.get_start_address());
  const std::uint64_t bytes = grant.get_end_address() + 1 - byte_address;
  return {{reinterpret_cast<Word*>(first), bytes / sizeof(Word)},
          std::max(static_cast<int>(to_cycles(grant.get_read_latency())), 1),
          open_bursts};
}

}  // namespace cascore
