#include "systemc/rtl/rtl_chip.h"

#include <utility>

#include "systemc/platform/direct_memory.h"

namespace cascore {
namespace {

constexpr int kBatchCycles = 1024;
constexpr int kResetCycles = 2;
constexpr std::uint8_t kAllStrobes = 0xf;

}  // namespace

RtlChip::RtlChip(const sc_core::sc_module_name& name, const Chip& chip, Bench bench)
    : ChipModule(name),
      core_(make_core(chip, bench.power_up_seed)),
      pins_(core_->pins()),
      bench_(std::move(bench)) {
  registers.bind(host_);
  bus_.bind(memory);
  host_.register_b_transport(this, &RtlChip::serve_host);
  SC_THREAD(run_clock);
  set_stack_size(kThreadStackBytes);
}

void RtlChip::start_of_simulation() {
  const auto direct = DirectMemory::at(*bus_[0], 0);
  memory_.emplace(direct.words, direct.latency, bench_.stall_seed);

  pins_.reg_awvalid_i = pins_.reg_wvalid_i = pins_.reg_arvalid_i = pins_.sample_tvalid_i = 0;
  pins_.reg_bready_i = pins_.reg_rready_i = 1;
  pins_.reg_wstrb_i = kAllStrobes;
  memory_->drive(pins_);
  pins_.rst_ni = 0;
  for (int edge = 0; edge < 2 * kResetCycles; ++edge) {
    pins_.clk_i = edge % 2;
    core_->evaluate();
  }
  pins_.rst_ni = 1;
}

void RtlChip::run_clock() {
  for (;;) {
    try {
      for (int cycle = 0; cycle < kBatchCycles && busy_ && !failure_; ++cycle) tick();
    } catch (...) {
      // The interrupt wakes the host, whose next access throws it again.
      failure_ = std::current_exception();
    }
    if (busy_ || pins_.interrupt_o != 0) wait(time_ahead());
    interrupt = pins_.interrupt_o != 0 || failure_;
    if (!busy_ || failure_) wait(accessed_);
  }
}

void RtlChip::serve_host(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  wait(delay);
  if (failure_) std::rethrow_exception(failure_);
  if (time_ahead() == sc_core::SC_ZERO_TIME) {
    clock_origin_ = sc_core::sc_time_stamp();
    ticks_ = 0;
  }
  serve_register(
      payload, [this](std::uint32_t offset, std::uint32_t& value) { return read(offset, value); },
      [this](std::uint32_t offset, std::uint32_t value) { return write(offset, value); });
  delay = time_ahead();
  accessed_.notify(sc_core::SC_ZERO_TIME);
}

bool RtlChip::read(std::uint32_t offset, std::uint32_t& value) {
  pins_.reg_araddr_i = offset;
  pins_.reg_arvalid_i = 1;
  tick_through(pins_.reg_arready_o);
  pins_.reg_arvalid_i = 0;
  tick_through(pins_.reg_rvalid_o);
  value = pins_.reg_rdata_o;
  return pins_.reg_rresp_o == 0;
}

bool RtlChip::write(std::uint32_t offset, std::uint32_t value) {
  pins_.reg_awaddr_i = offset;
  pins_.reg_wdata_i = value;
  pins_.reg_awvalid_i = pins_.reg_wvalid_i = 1;
  tick_through(pins_.reg_awready_o);
  pins_.reg_awvalid_i = pins_.reg_wvalid_i = 0;
  if (!busy_ && pins_.observe_busy_o != 0) {
    busy_ = true;
    busy_cycles_ = 0;
  }
  tick_through(pins_.reg_bvalid_o);
  return pins_.reg_bresp_o == 0;
}

void RtlChip::tick_through(const std::uint8_t& signal) {
  while (signal == 0) tick();
  tick();
}

void RtlChip::tick() {
  memory_->drive(pins_);
  stream_.drive(pins_);
  pins_.clk_i = 0;
  core_->evaluate();
  if (busy_) {
    for (Probe* probe : bench_.probes) probe->before_edge(*core_, busy_cycles_);
  }
  memory_->sample(pins_);
  stream_.sample(pins_);
  pins_.clk_i = 1;
  core_->evaluate();
  ++ticks_;
  if (busy_) {
    for (Probe* probe : bench_.probes) probe->after_edge(*core_, busy_cycles_);
    ++busy_cycles_;
    busy_ = pins_.observe_busy_o != 0;
  }
}

sc_core::sc_time RtlChip::time_ahead() const {
  const sc_core::sc_time reached = clock_origin_ + clock_cycles(ticks_);
  const sc_core::sc_time& now = sc_core::sc_time_stamp();
  return reached > now ? reached - now : sc_core::SC_ZERO_TIME;
}

}  // namespace cascore
