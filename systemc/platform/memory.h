#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <systemc>
#include <vector>

#include "sw/chip/layout.h"

namespace cascore {

/// The documented memory: up to `open_bursts` bursts in flight, each answered `latency` cycles
/// after it is taken, and one word a cycle. The chips apply that timing themselves.
class Memory : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Memory> socket{"socket"};

  Memory(const sc_core::sc_module_name& name, std::size_t words, int latency, int open_bursts);

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  bool grant(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi);
  [[nodiscard]] std::uint64_t size_bytes() const { return words_.size() * sizeof(Word); }
  unsigned char* bytes() { return reinterpret_cast<unsigned char*>(words_.data()); }

  std::vector<Word> words_;
  sc_core::sc_time latency_;
  int open_bursts_;
};

}  // namespace cascore
