#include "systemc/rtl/harness.h"

#include <utility>

#include "sw/driver/chip_learner.h"

namespace cascore {
namespace {

constexpr int kResetCycles = 2;
/// Far more than the stalls of an access can add up to.
constexpr int kResponseCycles = 10'000;

}  // namespace

Harness::Harness(const Chip& chip, Bench bench)
    : bench_(std::move(bench)),
      core_(bench_.core ? bench_.core(chip, bench_.power_up_seed)
                        : make_core(chip, bench_.power_up_seed)),
      pins_(core_->pins()),
      memory_(bench_.stall_seed),
      stream_(bench_.stall_seed),
      host_(bench_.stall_seed) {}

void Harness::reset() {
  memory_.reset();
  stream_.reset();
  host_.reset();
  memory_.drive(pins_);
  host_.drive(pins_);
  pins_.sample_tvalid_i = pins_.rst_ni = 0;
  for (int cycle = 0; cycle < kResetCycles; ++cycle) {
    settle();
    clock_edge();
  }
  pins_.rst_ni = 1;
  busy_ = false;
}

void Harness::tick() {
  memory_.drive(pins_);
  stream_.drive(pins_);
  host_.drive(pins_);
  settle();
  if (busy_) {
    for (Probe* probe : bench_.probes) probe->before_edge(*core_, busy_cycles_);
  }
  memory_.sample(pins_);
  stream_.sample(pins_);
  host_.sample(pins_);
  clock_edge();
  if (busy_) {
    for (Probe* probe : bench_.probes) probe->after_edge(*core_, busy_cycles_);
  }
  busy_cycles_ = busy_ ? busy_cycles_ + 1 : 0;
  busy_ = pins_.observe_busy_o != 0;
}

void Harness::settle() {
  pins_.clk_i = 0;
  core_->evaluate();
  for (Monitor* monitor : bench_.monitors) monitor->watch(*core_);
}

void Harness::clock_edge() {
  pins_.clk_i = 1;
  core_->evaluate();
  ++cycle_;
}

bool Harness::read(std::uint32_t offset, std::uint32_t& value) {
  host_.post_read(offset);
  const AxiHost::Response response = await(host_.read_responses);
  value = response.data;
  return response.okay;
}

bool Harness::write(std::uint32_t offset, std::uint32_t value) {
  host_.post_write(offset, value);
  return await(host_.write_responses).okay;
}

AxiHost::Response Harness::await(std::deque<AxiHost::Response>& responses) {
  for (int waited = 0; responses.empty(); ++waited) {
    if (waited == kResponseCycles) throw ChipFault("the register port does not answer");
    tick();
  }
  const AxiHost::Response response = responses.front();
  responses.pop_front();
  return response;
}

}  // namespace cascore
