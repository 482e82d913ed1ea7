#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <exception>
#include <systemc>

#include "systemc/platform/host_program.h"

namespace cascore {

/// The processor: it runs one program, which reaches the chip through the system bus.
class Host final : public sc_core::sc_module, private Bus {
 public:
  tlm_utils::simple_initiator_socket<Host> socket{"socket"};
  sc_core::sc_in<bool> interrupt{"interrupt"};

  SC_HAS_PROCESS(Host);
  Host(const sc_core::sc_module_name& name, const PlatformOptions& options, HostProgram program);

  /// Throws what the program threw, if it did.
  void rethrow() const;

 private:
  void run();
  bool access(tlm::tlm_command command, std::uint32_t offset, std::uint32_t& value);

  bool read(std::uint32_t offset, std::uint32_t& value) override;
  bool write(std::uint32_t offset, std::uint32_t value) override;
  bool wait_for_interrupt() override;

  PlatformOptions options_;
  HostProgram program_;
  std::exception_ptr failure_;
};

}  // namespace cascore
