#include "systemc/platform/platform.h"

#include <cstdlib>
#include <stdexcept>
#include <systemc>
#include <utility>

#include "systemc/platform/chip_module.h"
#include "systemc/platform/host.h"
#include "systemc/platform/interconnect.h"
#include "systemc/platform/memory.h"
#include "systemc/platform/stream_link.h"

#ifdef __SANITIZE_ADDRESS__
#include <pthread.h>
#include <sanitizer/common_interface_defs.h>
#endif

/// The SystemC library refers to sc_main even in a program that has a main() of its own.
__attribute__((weak)) int sc_main(int /*argc*/, char** /*argv*/) { return EXIT_FAILURE; }

namespace cascore {
namespace {

/// SystemC 2.3.4 leaves AddressSanitizer believing that it is on the stack of a finished SC_THREAD.
/// The next exception would then be followed by false reports.
void return_sanitizer_to_this_stack() {
#ifdef __SANITIZE_ADDRESS__
  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  __sanitizer_start_switch_fiber(nullptr, bottom, size);
  __sanitizer_finish_switch_fiber(nullptr, nullptr, nullptr);
#endif
}

/// The standard allows one elaboration in a process. The reference implementation allows more, if
/// each gets a new context.
class Kernel {
 public:
  Kernel()
      : context_(std::make_unique<sc_core::sc_simcontext>()),
        outer_(std::exchange(sc_core::sc_curr_simcontext, context_.get())) {}
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  ~Kernel() {
    context_.reset();
    sc_core::sc_curr_simcontext = outer_;
  }

 private:
  std::unique_ptr<sc_core::sc_simcontext> context_;
  sc_core::sc_simcontext* outer_;
};

}  // namespace

void simulate(const ChipFactory& make_chip, const PlatformOptions& options,
              const HostProgram& program) {
  if (sc_core::sc_curr_simcontext != nullptr && sc_core::sc_is_running()) {
    throw std::logic_error("a simulation cannot start inside another");
  }
  const Kernel kernel;
  Host host("host", options, program);
  Interconnect bus("bus");
  Memory memory("memory", options.pages * kPageWords, options.latency, options.open_bursts);
  StreamLink link("link", options.stream, options.value_format);
  const std::unique_ptr<ChipModule> chip = make_chip();
  sc_core::sc_signal<bool> interrupt("interrupt");

  host.socket.bind(bus.masters);
  chip->memory.bind(bus.masters);
  bus.memory.bind(memory.socket);
  bus.registers.bind(chip->registers);
  chip->interrupt.bind(interrupt);
  host.interrupt.bind(interrupt);
  chip->samples.bind(link);
  chip->answers.bind(link);

  sc_core::sc_start();
  return_sanitizer_to_this_stack();
  link.rethrow();
  host.rethrow();
}

}  // namespace cascore
