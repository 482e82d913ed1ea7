#include "systemc/platform/host.h"

#include <utility>

#include "systemc/platform/chip_module.h"
#include "systemc/platform/direct_memory.h"
#include "systemc/platform/interconnect.h"

namespace cascore {

Host::Host(const sc_core::sc_module_name& name, const PlatformOptions& options, HostProgram program)
    : sc_module(name), options_(options), program_(std::move(program)) {
  SC_THREAD(run);
  set_stack_size(kThreadStackBytes);
}

void Host::rethrow() const {
  if (failure_) std::rethrow_exception(failure_);
}

void Host::run() {
  try {
    const auto memory = DirectMemory::at(*socket[0], options_.first_page * kPageBytes);
    program_(*this, {memory.words, options_.first_page});
  } catch (const sc_core::sc_unwind_exception&) {
    throw;
  } catch (...) {
    // The kernel would turn it into an sc_report and lose its type.
    failure_ = std::current_exception();
  }
  sc_core::sc_pause();
}

bool Host::access(tlm::tlm_command command, std::uint32_t offset, std::uint32_t& value) {
  tlm::tlm_generic_payload payload;
  payload.set_command(command);
  payload.set_address(Interconnect::kRegisterBase + offset);
  payload.set_data_ptr(reinterpret_cast<unsigned char*>(&value));
  payload.set_data_length(sizeof value);
  payload.set_streaming_width(sizeof value);
  sc_core::sc_time delay;
  socket->b_transport(payload, delay);
  wait(delay);
  return payload.is_response_ok();
}

bool Host::read(std::uint32_t offset, std::uint32_t& value) {
  return access(tlm::TLM_READ_COMMAND, offset, value);
}

bool Host::write(std::uint32_t offset, std::uint32_t value) {
  return access(tlm::TLM_WRITE_COMMAND, offset, value);
}

bool Host::wait_for_interrupt() {
  if (!interrupt) wait(clock_cycles(options_.sleep_cycles), interrupt.posedge_event());
  return interrupt;
}

}  // namespace cascore
