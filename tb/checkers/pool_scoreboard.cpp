#include "tb/checkers/pool_scoreboard.h"

#include <fmt/core.h>

#include "tb/timeline.h"

namespace cascore {

PoolScoreboard::PoolScoreboard(const ChipJob& job, bool stalls)
    : Scoreboard(job, stalls),
      reference_(FixedArithmetic(formats_of(job.chip)), reference_job()),
      timing_(timing_of(job, reference_.pool())),
      expected_(reference_, timing_, job.chip, job.layout()) {}

void PoolScoreboard::before_edge(Core& core, std::int64_t cycle) {
  const Pins& pins = core.pins();
  enter_cycle(pins, cycle);
  if (pins.observe_pass_valid_o != 0) check_pass(pins);
  if (awaits_sample_ && tee_.second_may_go_on()) step_reference();
  if (pins.observe_sum_valid_o != 0) check_sum(expected_, pins);
  if (pins.observe_write_valid_o != 0) check_write(expected_, pins);
  if (pins.answer_tvalid_o != 0 && pins.answer_tready_i != 0)
    check_answer(expected_.take_answer(), pins);
  if (cycle >= deadline_) fail("the end of the pass", "over", "still running");
}

void PoolScoreboard::check_pass(const Pins& pins) {
  close_pass(cycle_ - 1);
  if (reference_.schedule().done()) {
    fail("what follows", fmt::format("stops: {}", name(reference_.schedule().stop())), "goes on");
  }
  if (!stalls_) check("the cycle of the next pass", next_pass_cycle_, cycle_);

  const Pass& next = reference_.schedule().pass();
  check("the kind of the next pass", static_cast<int>(next.kind), pins.observe_kind_o);
  check("the number of neurons", next.hidden, pins.observe_hidden_o);
  check("the fan-in", next.fan_in, pins.observe_fan_in_o);
  check("the current output buffer", next.output_buffer, pins.observe_output_buffer_o);
  if (next.kind == PassKind::kInstall)
    check("the winner", next.neuron.index, pins.observe_winner_o);

  pass_cycle_ = cycle_;
  awaits_sample_ = next.kind == PassKind::kReceive && !tee_.second_may_go_on();
  if (awaits_sample_) {
    deadline_ = cycle_ + kStallMargin * kStallAllowance;
  } else {
    step_reference();
  }
}

void PoolScoreboard::step_reference() {
  awaits_sample_ = false;
  expected_.advance();
  const std::int64_t cycles = timing_.cycles(expected_.pass(), reference_.result());
  next_pass_cycle_ = pass_cycle_ + cycles;
  deadline_ = pass_cycle_ + (stalls_ ? (cycles + kStallMargin) * kStallAllowance : cycles);
  macs_ += timing_.macs(expected_.pass());
}

void PoolScoreboard::close_pass(std::int64_t last_cycle) {
  check("events missing from the pass", 0, expected_.events_left());
  // When PAUSE arrives is up to the host, so the reference learns of it only now.
  if (expected_.pass().kind == PassKind::kInstall && pause_cycle_ < last_cycle) {
    reference_.schedule().pause_now();
  }
}

void PoolScoreboard::check_status(Bus& bus) {
  const Schedule& schedule = reference_.schedule();
  check_register(bus, Reg::kPass, static_cast<int>(expected_.pass().kind));
  check_register(bus, Reg::kHidden, schedule.progress().hidden);
  check_register(bus, Reg::kTrainError, schedule.progress().train_error);
  if (rtl_job().chip.streams != 0)
    check_register(bus, Reg::kBestError, schedule.best().validation_error);
}

void PoolScoreboard::close(const ChipOutcome& rtl) {
  close_pass(cycle_);
  check("words missing from the answers", 0, expected_.take_answer() ? 1 : 0);
  if (!reference_.schedule().done()) {
    fail("what follows", "goes on", fmt::format("stops: {}", name(rtl.outcome.stop)));
  }
  check_outcome(reference_.finish(), next_pass_cycle_, macs_, rtl);
}

}  // namespace cascore
