#include "tb/checkers/scoreboard.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tb/checkers/mismatch.h"
#include "tb/timeline.h"

namespace cascore {
namespace {

/// Random stalls come nowhere near slowing a pass down this much, even a short one.
constexpr int kStallAllowance = 20;
constexpr int kStallMargin = 200;

std::string show(std::int64_t code, int fraction) {
  if (fraction == 0) return fmt::format("{:#x}", code);
  return fmt::format("{:#x}  ({:+.9g})", code, std::ldexp(static_cast<double>(code), -fraction));
}

bool is_pause(const Pins& pins) {
  return pins.reg_awready_o != 0 && static_cast<Reg>(pins.reg_awaddr_i) == Reg::kCommand &&
         static_cast<Command>(pins.reg_wdata_i) == Command::kPause;
}

Job with_stream(Job job, SampleStream& stream) {
  job.stream = &stream;
  return job;
}

}  // namespace

Scoreboard::Scoreboard(const ChipJob& job, bool stalls)
    : tee_(job.job.stream),
      rtl_job_{job.chip, with_stream(job.job, tee_.first()), job.latency, job.own_layout,
               job.open_bursts},
      reference_(FixedArithmetic(formats_of(job.chip)), with_stream(job.job, tee_.second())),
      timing_(timing_of(job, reference_.pool())),
      expected_(reference_, timing_, job.chip, job.layout()),
      stalls_(stalls) {}

void Scoreboard::before_edge(Core& core, std::int64_t cycle) {
  const Pins& pins = core.pins();
  cycle_ = cycle;
  if (pins.observe_pass_valid_o != 0) check_pass(pins);
  if (awaits_sample_ && tee_.second_may_go_on()) step_reference();
  if (pins.observe_sum_valid_o != 0) check_sum(pins);
  if (pins.observe_write_valid_o != 0) check_write(pins);
  if (pins.answer_tvalid_o != 0 && pins.answer_tready_i != 0) check_answer(pins);
  if (is_pause(pins)) pause_cycle_ = std::min(pause_cycle_, cycle);
  if (cycle >= deadline_) fail("the end of the pass", "over", "still running");
}

void Scoreboard::check_pass(const Pins& pins) {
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

void Scoreboard::step_reference() {
  awaits_sample_ = false;
  expected_.advance();
  const std::int64_t cycles = timing_.cycles(expected_.pass(), reference_.result());
  next_pass_cycle_ = pass_cycle_ + cycles;
  deadline_ = pass_cycle_ + (stalls_ ? (cycles + kStallMargin) * kStallAllowance : cycles);
  macs_ += timing_.macs(expected_.pass());
}

void Scoreboard::close_pass(std::int64_t last_cycle) {
  check("events missing from the pass", 0, expected_.events_left());
  // When PAUSE arrives is up to the host, so the reference learns of it only now.
  if (expected_.pass().kind == PassKind::kInstall && pause_cycle_ < last_cycle) {
    reference_.schedule().pause_now();
  }
}

void Scoreboard::check_sum(const Pins& pins) {
  const auto rtl = static_cast<std::int64_t>(pins.observe_sum_o);
  const std::optional<Expectation::Sum> sum = expected_.take_sum();
  if (!sum || sum->is_error != (pins.observe_sum_is_error_o != 0)) {
    fail("a sum out of turn", sum ? expected_.describe(*sum) : "no more sums", show(rtl, 0));
  }
  if (sum->value.code != rtl) fail(expected_.describe(*sum), sum->value, rtl);
  ++matched_;
}

void Scoreboard::check_write(const Pins& pins) {
  const std::int64_t address = pins.observe_write_address_o;
  const auto rtl = static_cast<Word>(pins.observe_write_word_o);
  const std::optional<Expected> word = expected_.take_word(address);
  if (!word) fail(expected_.describe_word(address), "no write", show(rtl, 0));
  if (word->code != rtl) fail(expected_.describe_word(address), *word, rtl);
  ++matched_;
}

void Scoreboard::check_answer(const Pins& pins) {
  const auto rtl = static_cast<Word>(pins.answer_tdata_o);
  const std::optional<Expected> word = expected_.take_answer();
  if (!word) fail("the answer", "no more words", show(rtl, 0));
  if (word->code != rtl) fail("the answer", *word, rtl);
  const bool last = ++answer_words_ % rtl_job_.job.parameters.shape.outputs == 0;
  check("TLAST of the answer", last ? 1 : 0, pins.answer_tlast_o);
  ++matched_;
}

void Scoreboard::check_status(Bus& bus) {
  const auto expect = [&](Reg reg, double reference) {
    const RegisterInfo info = register_info(rtl_job_.chip, reg);
    std::uint32_t rtl = 0;
    bus.read(static_cast<std::uint32_t>(reg), rtl);
    check(info.name, std::llround(std::ldexp(reference, info.fraction)), rtl);
  };
  const Schedule& schedule = reference_.schedule();
  expect(Reg::kPass, static_cast<int>(expected_.pass().kind));
  expect(Reg::kHidden, schedule.progress().hidden);
  expect(Reg::kTrainError, schedule.progress().train_error);
  if (rtl_job_.chip.streams != 0) expect(Reg::kBestError, schedule.best().validation_error);
}

void Scoreboard::close(const ChipOutcome& rtl) {
  close_pass(cycle_);
  check("words missing from the answers", 0, expected_.take_answer() ? 1 : 0);
  if (!reference_.schedule().done()) {
    fail("what follows", "goes on", fmt::format("stops: {}", name(rtl.outcome.stop)));
  }
  const Outcome reference = reference_.finish();
  check("STOP", static_cast<int>(reference.stop), static_cast<int>(rtl.outcome.stop));
  check("EPOCHS", reference.epochs, rtl.outcome.epochs);
  check("BEST_HIDDEN", std::ssize(reference.recruits), std::ssize(rtl.outcome.recruits));
  check("CYCLES", stalls_ ? cycle_ + 1 : next_pass_cycle_, rtl.counters.cycles);
  check("MACS", macs_, rtl.counters.macs);
  check("SATURATIONS", static_cast<std::int64_t>(reference.saturations), rtl.counters.saturations);
  check("the hash of the weights read back",
        static_cast<std::int64_t>(weights_hash(reference.network)),
        static_cast<std::int64_t>(weights_hash(rtl.outcome.network)));
}

void Scoreboard::check(std::string_view what, std::int64_t reference, std::int64_t rtl) {
  if (reference != rtl) fail(what, std::to_string(reference), std::to_string(rtl));
  ++matched_;
}

void Scoreboard::fail(std::string_view what, std::string reference, std::string rtl) const {
  throw MismatchFound({cycle_, matched_, fmt::format("{}, {}", expected_.describe_pass(), what),
                       std::move(reference), std::move(rtl)});
}

void Scoreboard::fail(std::string_view what, const Expected& reference, std::int64_t rtl) const {
  fail(what, show(reference.code, reference.fraction),
       fmt::format("{}  off by {} LSB", show(rtl, reference.fraction), rtl - reference.code));
}

}  // namespace cascore
