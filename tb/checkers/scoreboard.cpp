#include "tb/checkers/scoreboard.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tb/checkers/mismatch.h"
#include "tb/checkers/net_scoreboard.h"
#include "tb/checkers/pool_scoreboard.h"

namespace cascore {
namespace {

std::string show(std::int64_t code, int fraction) {
  if (fraction == 0) return fmt::format("{:#x}", code);
  return fmt::format("{:#x}  ({:+.9g})", code, std::ldexp(static_cast<double>(code), -fraction));
}

bool is_pause(const Pins& pins) {
  return pins.reg_awready_o != 0 && static_cast<Reg>(pins.reg_awaddr_i) == Reg::kCommand &&
         static_cast<Command>(pins.reg_wdata_i) == Command::kPause;
}

}  // namespace

std::unique_ptr<Scoreboard> Scoreboard::make(const ChipJob& job, bool stalls) {
  if (job.job.parameters.whole_net) return std::make_unique<NetScoreboard>(job, stalls);
  return std::make_unique<PoolScoreboard>(job, stalls);
}

Scoreboard::Scoreboard(const ChipJob& job, bool stalls)
    : tee_(job.job.stream), stalls_(stalls), rtl_job_(job) {
  rtl_job_.job.stream = &tee_.first();
}

Job Scoreboard::reference_job() {
  Job job = rtl_job_.job;
  job.stream = &tee_.second();
  job.wants_pause = {};
  return job;
}

void Scoreboard::enter_cycle(const Pins& pins, std::int64_t cycle) {
  cycle_ = cycle;
  if (is_pause(pins)) pause_cycle_ = std::min(pause_cycle_, cycle);
}

void Scoreboard::check_sum(Expectation& expected, const Pins& pins) {
  const auto rtl = static_cast<std::int64_t>(pins.observe_sum_o);
  const std::optional<Expectation::Sum> sum = expected.take_sum();
  if (!sum || sum->is_error != (pins.observe_sum_is_error_o != 0)) {
    fail("a sum out of turn", sum ? expected.describe(*sum) : "no more sums", show(rtl, 0));
  }
  if (sum->value.code != rtl) fail(expected.describe(*sum), sum->value, rtl);
  ++matched_;
}

void Scoreboard::check_write(Expectation& expected, const Pins& pins) {
  const std::int64_t address = pins.observe_write_address_o;
  const auto rtl = static_cast<Word>(pins.observe_write_word_o);
  const std::optional<Expected> word = expected.take_word(address);
  if (!word) fail(expected.describe_word(address), "no write", show(rtl, 0));
  if (word->code != rtl) fail(expected.describe_word(address), *word, rtl);
  ++matched_;
}

void Scoreboard::check_answer(const std::optional<Expected>& word, const Pins& pins) {
  const auto rtl = static_cast<Word>(pins.answer_tdata_o);
  if (!word) fail("the answer", "no more words", show(rtl, 0));
  if (word->code != rtl) fail("the answer", *word, rtl);
  const bool last = ++answer_words_ % rtl_job_.job.parameters.shape.outputs == 0;
  check("TLAST of the answer", last ? 1 : 0, pins.answer_tlast_o);
  ++matched_;
}

void Scoreboard::check_register(Bus& bus, Reg reg, double reference) {
  const RegisterInfo info = register_info(rtl_job_.chip, reg);
  std::uint32_t rtl = 0;
  if (!bus.read(static_cast<std::uint32_t>(reg), rtl)) fail(info.name, "can be read", "refused");
  check(info.name, std::llround(std::ldexp(reference, info.fraction)), rtl);
}

void Scoreboard::check_outcome(const Outcome& reference, std::int64_t cycles, std::int64_t macs,
                               const ChipOutcome& rtl) {
  check("STOP", static_cast<int>(reference.stop), static_cast<int>(rtl.outcome.stop));
  check("EPOCHS", reference.epochs, rtl.outcome.epochs);
  check("the neurons of the net", std::ssize(reference.recruits), std::ssize(rtl.outcome.recruits));
  check("CYCLES", stalls_ ? cycle_ + 1 : cycles, rtl.counters.cycles);
  check("MACS", macs, rtl.counters.macs);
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
  throw MismatchFound({cycle_, matched_, fmt::format("{}, {}", describe_pass(), what),
                       std::move(reference), std::move(rtl)});
}

void Scoreboard::fail(std::string_view what, const Expected& reference, std::int64_t rtl) const {
  fail(what, show(reference.code, reference.fraction),
       fmt::format("{}  off by {} LSB", show(rtl, reference.fraction), rtl - reference.code));
}

}  // namespace cascore
