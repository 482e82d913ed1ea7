#include "systemc/rtl/rtl_chip.h"

#include <utility>

#include "systemc/platform/direct_memory.h"

namespace cascore {
namespace {

constexpr int kBatchCycles = 1024;

}  // namespace

RtlChip::RtlChip(const sc_core::sc_module_name& name, const Chip& chip, Bench bench)
    : ChipModule(name), harness_(chip, std::move(bench)) {
  registers.bind(host_);
  bus_.bind(memory);
  host_.register_b_transport(this, &RtlChip::serve_host);
  SC_THREAD(run_clock);
  set_stack_size(kThreadStackBytes);
}

void RtlChip::start_of_simulation() {
  const auto direct = DirectMemory::at(*bus_[0], 0);
  harness_.memory().attach(direct.words, 0, direct.latency, direct.open_bursts);
  if (samples.size() > 0) harness_.stream().source = [this] { return samples->get(); };
  if (answers.size() > 0) harness_.stream().sink = [this](const Packet& it) { answers->put(it); };
  harness_.reset();
}

void RtlChip::run_clock() {
  for (;;) {
    try {
      for (int cycle = 0; cycle < kBatchCycles && harness_.busy() && !failure_; ++cycle) {
        harness_.tick();
      }
    } catch (...) {
      // The interrupt wakes the host, whose next access throws it again.
      failure_ = std::current_exception();
    }
    if (harness_.busy() || harness_.interrupt()) wait(time_ahead());
    interrupt = harness_.interrupt() || failure_;
    if (!harness_.busy() || failure_) wait(accessed_);
  }
}

void RtlChip::serve_host(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  wait(delay);
  if (failure_) std::rethrow_exception(failure_);
  if (time_ahead() == sc_core::SC_ZERO_TIME) {
    clock_origin_ = sc_core::sc_time_stamp();
    origin_cycle_ = harness_.cycle();
  }
  serve_register(
      payload,
      [this](std::uint32_t offset, std::uint32_t& value) { return harness_.read(offset, value); },
      [this](std::uint32_t offset, std::uint32_t value) { return harness_.write(offset, value); });
  delay = time_ahead();
  accessed_.notify(sc_core::SC_ZERO_TIME);
}

sc_core::sc_time RtlChip::time_ahead() const {
  const sc_core::sc_time reached = clock_origin_ + clock_cycles(harness_.cycle() - origin_cycle_);
  const sc_core::sc_time& now = sc_core::sc_time_stamp();
  return reached > now ? reached - now : sc_core::SC_ZERO_TIME;
}

}  // namespace cascore
