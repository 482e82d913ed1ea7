#include "systemc/tlm/sequencer.h"

#include <algorithm>
#include <utility>

#include "systemc/tlm/neuron_addition.h"
#include "systemc/tlm/stream_port.h"

namespace cascore::blocks {

Sequencer::Sequencer(const sc_core::sc_module_name& name, const Chip& chip,
                     const Listeners& listeners,
                     std::function<void(const NetPassRecord&)> on_net_pass)
    : ChipBlock(name, chip), listeners_(listeners), on_net_pass_(std::move(on_net_pass)) {
  SC_THREAD(await_starts);
  set_stack_size(kThreadStackBytes);
}

void Sequencer::begin_run() {
  pool_.reset();
  descent_.reset();
  pausing_ = aborting_ = false;
  fault_ = Stop::kNone;
  launched_ = reached_ = 0;
  saturations_ = 0;
  started_.notify(sc_core::SC_ZERO_TIME);
}

void Sequencer::serve(const Request& request) {
  if (request.address() != At::kCommand) return ChipBlock::serve(request);
  if (request.take<Command>() == Command::kPause) {
    pausing_ = true;
  } else {
    aborting_ = true;
    aborted_.notify(sc_core::SC_ZERO_TIME);
  }
}

void Sequencer::await_starts() {
  for (;;) {
    wait(started_);
    try {
      run();
    } catch (const Halt&) {
      if (fault_ == Stop::kNone) fault_ = memory_port.get<Stop>(At::kFault);
    }
    report(true);
  }
}

void Sequencer::run() {
  begin_blocks({&memory_port, &row_buffer, &stream_port, &shared_weights});
  const auto memory = memory_port.get<MemoryTiming>(At::kTiming);
  parameters().whole_net ? open_descent(memory) : open_pool(memory);
  while (pool_ && !pool_->schedule->done()) run_pool_pass();
  while (descent_ && !descent_->schedule.done()) run_net_pass();
  reach(launched_, false);
}

void Sequencer::begin_blocks(std::initializer_list<Link*> blocks) {
  for (Link* block : blocks) block->put(At::kSettings, settings());
}

void Sequencer::halt(Stop fault) {
  fault_ = fault;
  throw Halt();
}

void Sequencer::reach(std::int64_t cycle, bool may_lag) {
  if (!aborting_ && cycle - reached_ >= (may_lag ? kQuantumCycles : 1)) {
    report(false);
    wait(clock_cycles(cycle - reached_), aborted_);
    reached_ = cycle;
  }
  if (aborting_) halt(Stop::kAborted);
}

void Sequencer::report(bool finished) {
  RegisterValues values = settings();
  for (const Reg reg :
       {Reg::kStop, Reg::kPass, Reg::kHidden, Reg::kEpochs, Reg::kTrainError, Reg::kBestHidden,
        Reg::kBestBuffer, Reg::kBestError, Reg::kOutputBuffer, Reg::kMacs}) {
    values[reg] = 0;
  }
  values[Reg::kBusy] = finished ? 0 : 1;
  values[Reg::kSaturations] = static_cast<std::int64_t>(saturations_);
  if (pool_ && pool_->schedule) report_pool(values);
  if (descent_) report_descent(values);
  if (fault_ != Stop::kNone) values[Reg::kStop] = static_cast<std::int64_t>(fault_);
  registers.put(At::kStatus, values);
}

void Sequencer::open_pool(const MemoryTiming& memory) {
  const std::optional<Pool> pool = shared_weights.load_pool(parameters());
  const int resumed = std::max(parameters().resume.hidden, parameters().resume.best_hidden);
  if (!pool || resumed > parameters().max_hidden) halt(Stop::kOutOfRegion);
  PoolRun& run = pool_.emplace(PoolRun{*pool});

  std::vector<Recruit> recruits(resumed);
  for (int neuron = 0; neuron < resumed; ++neuron) {
    recruits[neuron] = shared_weights.load_log(TableMap(parameters()).frozen_column(neuron));
  }
  if (!is_consistent(recruits, run.pool)) halt(Stop::kOutOfRegion);
  begin_blocks({&training_network, &validation_network, &neuron_addition});
  run.schedule.emplace(run.pool, recruits);
  run.timing.emplace(run.pool, program().layout, chip().lanes, memory);
}

void Sequencer::run_pool_pass() {
  Schedule& schedule = *pool_->schedule;
  const Timing& timing = *pool_->timing;
  const Pass& pass = schedule.pass();
  bool bad_packet = false;
  const PassResult result = carry_out(pass, bad_packet);
  if (listeners_.on_pass) listeners_.on_pass({launched_, schedule.epochs(), pass, result, timing});
  launched_ += timing.cycles(pass, result);
  reach(launched_, pass.streaming && !bad_packet);

  pool_->macs += timing.macs(pass);
  saturations_ += result.saturations;
  if (pausing_) schedule.request_pause();
  schedule.advance(result);
  if (bad_packet) halt(Stop::kBadPacket);
}

PassResult Sequencer::carry_out(const Pass& pass, bool& bad_packet) {
  switch (pass.kind) {
    case PassKind::kValidate:
      return run_on(validation_network, pass);
    case PassKind::kSeed:
      neuron_addition.put(At::kPass, Recruitment{pass});
      return neuron_addition.get<PassResult>(At::kResult);
    case PassKind::kInstall:
      neuron_addition.put(At::kPass, Recruitment{pass, pool_->schedule->recruits().back()});
      [[fallthrough]];
    case PassKind::kRecall:
      return recall(pass);
    case PassKind::kReceive: {
      const auto header = stream_port.get<Header>(At::kPacket);
      bad_packet = header.is_bad;
      PassResult result = header.ended ? PassResult{} : run_on(training_network, pass);
      result.ended = header.ended;
      result.learns = header.learns;
      return result;
    }
    default:
      return run_on(training_network, pass);
  }
}

/// Each network appends a frozen neuron's values to its own rows.
PassResult Sequencer::recall(Pass pass) {
  pass.kind = PassKind::kRecall;
  PassResult result = run_on(training_network, pass);
  if (!pass.streaming && shape().validation_rows > 0) {
    result.saturations += run_on(validation_network, pass).saturations;
  }
  return result;
}

void Sequencer::report_pool(RegisterValues& values) const {
  const Schedule& schedule = *pool_->schedule;
  const Pass& pass = schedule.pass();
  const BestNet& best = schedule.best();
  report_progress(schedule.stop(), pass.kind, schedule.progress(), values);
  values[Reg::kBestHidden] = best.hidden;
  values[Reg::kBestBuffer] = best.buffer;
  values[Reg::kMacs] = pool_->macs;
  values[Reg::kRandomState] = pass.random_state;
  if (chip().streams != 0) {
    values[Reg::kBestError] = Formats::mean().code(best.validation_error);
    values[Reg::kOutputBuffer] = pass.output_buffer;
  }
}

void Sequencer::report_progress(Stop stop, PassKind pass, const Progress& progress,
                                RegisterValues& values) {
  values[Reg::kStop] = static_cast<std::int64_t>(stop);
  values[Reg::kPass] = static_cast<std::int64_t>(pass);
  values[Reg::kHidden] = progress.hidden;
  values[Reg::kEpochs] = progress.epochs;
  values[Reg::kTrainError] = Formats::mean().code(progress.train_error);
}

}  // namespace cascore::blocks
