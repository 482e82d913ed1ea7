#include "systemc/tlm/sequencer.h"

#include <algorithm>
#include <utility>

#include "systemc/platform/chip_module.h"
#include "systemc/platform/direct_memory.h"

namespace cascore::blocks {
namespace {

/// One past the last word that a run could touch, whatever strides the host chose.
std::int64_t extent(const Program& program) {
  const TableMap table(program.parameters);
  const Shape& shape = program.parameters.shape;
  return std::max(
      program.layout.entry(table.rows() - 1, table.columns()),
      program.layout.row(shape.rows() - 1) + Layout::packed(program.parameters).row_stride);
}

}  // namespace

Sequencer::Sequencer(const sc_core::sc_module_name& name, const Chip& chip, PassListener listener)
    : sc_module(name), chip_(chip), listener_(std::move(listener)) {
  start.register_b_transport(this, &Sequencer::take_start);
  SC_THREAD(await_starts);
  set_stack_size(kThreadStackBytes);
}

void Sequencer::take_start(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  program_ = received<Start>(payload)->program;
  started_.notify(sc_core::SC_ZERO_TIME);
}

void Sequencer::await_starts() {
  for (;;) {
    wait(started_);
    run();
  }
}

void Sequencer::run() {
  schedule_.emplace(program_.parameters);
  cycles_ = macs_ = saturations_ = 0;
  const auto region = DirectMemory::at(*memory[0], program_.region_page * kPageBytes);
  const std::int64_t reach = addressable_words(chip_) / kPageWords - program_.region_page;
  if (extent(program_) > std::min(program_.region_pages, reach) * kPageWords)
    return report(Stop::kOutOfRegion);
  if (extent(program_) > std::ssize(region.words)) return report(Stop::kBusError);

  timing_.emplace(program_.parameters, program_.layout, chip_.lanes, region.latency);
  for (Socket* block :
       {&shared_weights, &training_network, &validation_network, &neuron_addition}) {
    send(*block, Run{program_, *timing_, region.words.data()});
  }
  report(Stop::kNone);
  while (!schedule_->done()) {
    run_pass();
    report(schedule_->stop());
  }
}

void Sequencer::run_pass() {
  const Pass& pass = schedule_->pass();
  const bool installs = pass.kind == PassKind::kInstall;
  PassCall call{pass, installs ? &schedule_->recruits().back() : nullptr, {}};
  const sc_core::sc_time delay = send(owner(pass.kind), call);
  if (listener_) listener_({cycles_, schedule_->epochs(), pass, call.result, *timing_});
  wait(delay);

  cycles_ += to_cycles(delay);
  macs_ += timing_->macs(pass);
  saturations_ += static_cast<std::int64_t>(call.result.saturations);
  schedule_->advance(call.result);
}

void Sequencer::report(Stop stop) {
  send(status, Status{stop, schedule_->pass(), schedule_->progress(), schedule_->best(), macs_,
                      saturations_});
}

Sequencer::Socket& Sequencer::owner(PassKind kind) {
  switch (kind) {
    case PassKind::kValidate:
      return validation_network;
    case PassKind::kSeed:
    case PassKind::kInstall:
      return neuron_addition;
    default:
      return training_network;
  }
}

}  // namespace cascore::blocks
