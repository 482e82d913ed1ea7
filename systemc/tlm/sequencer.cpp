#include "systemc/tlm/sequencer.h"

#include <algorithm>
#include <utility>

#include "systemc/platform/chip_module.h"
#include "systemc/platform/direct_memory.h"

namespace cascore::blocks {
namespace {

/// One past the last word that a run could touch, whatever strides the host chose.
std::int64_t extent(const Layout& layout, const Pool& pool) {
  const Shape& shape = pool.parameters().shape;
  return std::max(layout.entry(pool.max_weights() - 1, TableMap(pool.parameters()).columns()),
                  layout.row(shape.rows() - 1) + packed_layout(pool).row_stride);
}

}  // namespace

Sequencer::Sequencer(const sc_core::sc_module_name& name, const Chip& chip, StreamPort& stream,
                     PassListener listener)
    : sc_module(name), chip_(chip), stream_(stream), listener_(std::move(listener)) {
  orders.register_b_transport(this, &Sequencer::take_order);
  SC_THREAD(await_starts);
  set_stack_size(kThreadStackBytes);
}

void Sequencer::take_order(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  if (const auto* values = received<RegisterValues>(payload)) {
    registers_ = *values;
    program_ = decode(registers_, chip_);
    aborting_ = false;
    started_.notify(sc_core::SC_ZERO_TIME);
  } else if (*received<Command>(payload) == Command::kPause) {
    schedule_->request_pause();
  } else {
    aborting_ = true;
    aborted_.notify(sc_core::SC_ZERO_TIME);
  }
}

void Sequencer::await_starts() {
  for (;;) {
    wait(started_);
    Stop fault = prepare();
    while (fault == Stop::kNone && !schedule_->done()) {
      report(false, schedule_->stop());
      fault = run_pass();
    }
    report(true, fault != Stop::kNone ? fault : schedule_->stop());
  }
}

/// The RTL finds a fault in the region when it comes to it. This model looks before it starts.
Stop Sequencer::prepare() {
  const Parameters& parameters = program_.parameters;
  const Layout& layout = program_.layout;
  const Formats formats = formats_of(chip_);
  cycles_ = macs_ = saturations_ = 0;
  schedule_.reset();
  pool_.emplace(parameters);

  const auto direct = DirectMemory::at(*memory[0], program_.region_page * kPageBytes);
  const std::int64_t region_words =
      std::min(program_.region_pages * kPageWords,
               addressable_words(chip_) - program_.region_page * kPageWords);
  const auto reachable = direct.words.first(std::min(region_words, std::ssize(direct.words)));
  const auto sources = read_source_image(
      reachable.subspan(std::min<std::size_t>(layout.sources_base, reachable.size())),
      parameters.sources.count, parameters.shape.first_units(), formats);
  if (!sources) return Stop::kOutOfRegion;
  pool_.emplace(parameters, *sources);

  const int resumed = std::max(parameters.resume.hidden, parameters.resume.best_hidden);
  if (extent(layout, *pool_) > region_words || resumed > parameters.max_hidden) {
    return Stop::kOutOfRegion;
  }
  if (extent(layout, *pool_) > std::ssize(reachable)) return Stop::kBusError;
  const std::vector<Recruit> recruits =
      weights_.emplace(reachable.data(), layout, formats).load_logs(TableMap(parameters), resumed);
  if (!is_consistent(recruits, *pool_)) return Stop::kOutOfRegion;

  schedule_.emplace(*pool_, recruits);
  timing_.emplace(
      *pool_, layout, chip_.lanes,
      MemoryTiming{direct.latency, direct.open_bursts, chip_.port_bits, program_.region_page});
  rows_.emplace(RowView<Word>{reachable.data() + layout.rows_base, layout.row_stride}, *pool_,
                formats);
  stream_.begin_run(parameters.shape);
  for (Socket* block :
       {&shared_weights, &training_network, &validation_network, &neuron_addition}) {
    send(*block, Run{program_, *pool_, *timing_, *rows_, reachable.data()});
  }
  return Stop::kNone;
}

Stop Sequencer::run_pass() {
  const Pass& pass = schedule_->pass();
  const bool installs = pass.kind == PassKind::kInstall;
  PassCall call{pass, installs ? &schedule_->recruits().back() : nullptr, {}};
  const sc_core::sc_time delay = send(owner(pass.kind), call);
  if (listener_) listener_({cycles_, schedule_->epochs(), pass, call.result, *timing_, *weights_});
  if (!aborting_) wait(delay, aborted_);
  if (aborting_) return Stop::kAborted;

  cycles_ += to_cycles(delay);
  macs_ += timing_->macs(pass);
  saturations_ += static_cast<std::int64_t>(call.result.saturations);
  schedule_->advance(call.result);
  return stream_.bad_packet() ? Stop::kBadPacket : Stop::kNone;
}

void Sequencer::report(bool finished, Stop stop) {
  const Pass pass = schedule_ ? schedule_->pass() : Pass{};
  const Progress progress = schedule_ ? schedule_->progress() : Progress{};
  const BestNet best = schedule_ ? schedule_->best() : BestNet{};
  registers_[Reg::kBusy] = finished ? 0 : 1;
  registers_[Reg::kStop] = static_cast<std::int64_t>(stop);
  registers_[Reg::kPass] = static_cast<std::int64_t>(pass.kind);
  registers_[Reg::kHidden] = progress.hidden;
  registers_[Reg::kEpochs] = progress.epochs;
  registers_[Reg::kTrainError] = Formats::mean().code(progress.train_error);
  registers_[Reg::kBestHidden] = best.hidden;
  registers_[Reg::kBestBuffer] = best.buffer;
  registers_[Reg::kMacs] = macs_;
  registers_[Reg::kSaturations] = saturations_;
  if (schedule_) registers_[Reg::kRandomState] = pass.random_state;
  if (chip_.streams != 0) {
    registers_[Reg::kBestError] = Formats::mean().code(best.validation_error);
    registers_[Reg::kOutputBuffer] = pass.output_buffer;
  }
  send(status, registers_);
}

Sequencer::Socket& Sequencer::owner(PassKind kind) {
  switch (kind) {
    case PassKind::kValidate:
      return validation_network;
    case PassKind::kSeed:
    case PassKind::kInstall:
    case PassKind::kRecall:
      return neuron_addition;
    default:
      return training_network;
  }
}

}  // namespace cascore::blocks
