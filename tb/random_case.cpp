#include "tb/random_case.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tb/coverage/net_cover.h"
#include "tb/stimulus/job_sizing.h"
#include "tb/stimulus/limit_job.h"
#include "tb/stimulus/random_job.h"
#include "tb/stimulus/random_net_job.h"

namespace cascore {
namespace {

/// One seed in so many reaches a limit, each limit in turn. The next one stops short of it.
constexpr int kLimitPeriod = 16;
/// A million rows take as long as a thousand other jobs, so only one round of limits in so many
/// fills them. The others stop at the rows of `tiny`.
constexpr int kAllRowsPeriod = 40;
/// However slow the memory, some job is this short.
constexpr std::int64_t kCyclesForEachOfLatency = 50;
/// A limit on open bursts can make a job as many times longer as the latency.
constexpr int kMostLimitedLatency = 32;

/// The widest chip is the slowest to simulate, and differs from `base` only in its lanes and port.
Chip draw_chip(Dice& dice) {
  const int pick = dice.whole(0, 9);
  if (pick < 3) return kTinyChip;
  return pick < 8 ? kBaseChip : kWideChip;
}

/// Shows probes the runs of a case as one, with their busy cycles counted through.
class CaseClock final : public Probe {
 public:
  explicit CaseClock(std::vector<Probe*> probes) : probes_(std::move(probes)) {}

  void before_edge(Core& core, std::int64_t /*cycle*/) override {
    for (Probe* probe : probes_) probe->before_edge(core, cycle_);
  }
  void after_edge(Core& core, std::int64_t /*cycle*/) override {
    for (Probe* probe : probes_) probe->after_edge(core, cycle_);
    ++cycle_;
  }
  [[nodiscard]] std::int64_t cycle() const { return cycle_; }

 private:
  std::vector<Probe*> probes_;
  std::int64_t cycle_ = 0;
};

ChipJob job_of(const RandomCase& random) {
  ChipJob job = random.job.on(random.chip, random.latency);
  job.open_bursts = random.open_bursts;
  return job;
}

void compare(const char* what, std::int64_t tlm, std::int64_t rtl) {
  if (tlm == rtl) return;
  throw MismatchFound(
      {0, 0, fmt::format("the TLM chip, {}", what), std::to_string(tlm), std::to_string(rtl)});
}

void compare_with_tlm(const RandomCase& random, const ChipOutcome& rtl, bool timed, Cover& cover) {
  const std::vector<float> rtl_answers = random.job.stream.answers;
  ChipJob job = job_of(random);
  const std::optional<Snapshot>& snapshot = rtl.outcome.snapshot;
  if (snapshot && !snapshot->descent)
    job.job.parameters.pause_at = static_cast<int>(snapshot->recruits.size());
  PassCover passes;
  NetCover net_passes;
  const ChipOutcome tlm =
      learn_on_tlm(job, {},
                   TlmBench{{[&](const PassRecord& record) { passes.record(record); },
                             [&](const NetPassRecord& record, const Array& /*array*/) {
                               net_passes.record(record);
                             }}});
  passes.report(job, tlm.outcome, cover);
  net_passes.report(job, tlm.outcome, cover);

  const auto hash = [](const ChipOutcome& chip) {
    return static_cast<std::int64_t>(weights_hash(chip.outcome.network));
  };
  compare("STOP", static_cast<int>(tlm.outcome.stop), static_cast<int>(rtl.outcome.stop));
  compare("EPOCHS", tlm.outcome.epochs, rtl.outcome.epochs);
  if (timed) compare("CYCLES", tlm.counters.cycles, rtl.counters.cycles);
  compare("MACS", tlm.counters.macs, rtl.counters.macs);
  compare("SATURATIONS", tlm.counters.saturations, rtl.counters.saturations);
  compare("the hash of the weights", hash(tlm), hash(rtl));
  compare("answers that are the same", random.job.stream.answers == rtl_answers ? 1 : 0, 1);
}

void check(const RandomCase& random, const Bench& bench, Cover& cover, Verification& found) {
  Rig rig(random.chip, bench, random.latency);
  if (random.before) disturb(rig, *random.before, random.seed, cover);
  rig.set_thrifty(random.thrifty);
  cover.note("registers: a job on reset values", random.thrifty && !random.before);
  const bool timed = rig.keeps_time();

  ChipJob job = job_of(random);
  if (random.pause_cycle) job.job.wants_pause = [] { return true; };
  found = rig.verify(job, random.seed, random.pause_cycle.value_or(20'000));
  if (!found.result) return;
  cover.note("stop: paused by the host",
             found.result->outcome.stop == Stop::kPaused && job.job.parameters.pause_at == 0);
  const bool paused_at_will =
      random.pause_cycle && job.job.parameters.whole_net && found.result->outcome.snapshot;
  cover.note("whole net: paused by the host", paused_at_will);
  // No setting would pause the TLM chip after the same round.
  if (paused_at_will) return;
  compare_with_tlm(random, *found.result, timed, cover);
}

}  // namespace

RandomCase RandomCase::draw(std::uint32_t seed, const std::optional<Chip>& chip,
                            std::int64_t growth_cycles) {
  Dice dice(std::uint64_t{seed} << 32);
  const Chip named = draw_chip(dice);
  RandomCase random{.seed = seed, .chip = chip.value_or(named), .stalls = dice.one_in(2)};
  random.thrifty = dice.one_in(2);
  if (dice.one_in(3)) {
    const int last = static_cast<int>(Disturbance::kCount) - 1;
    random.before = static_cast<Disturbance>(dice.whole(0, last));
  }
  if (seed % kLimitPeriod <= 1) {
    const bool exact = seed % kLimitPeriod == 0;
    constexpr int kLimits = static_cast<int>(Limit::kCount);
    const std::uint32_t turn = seed / kLimitPeriod;
    const auto limit = static_cast<Limit>(turn % kLimits);
    const bool all_rows =
        exact && limit == Limit::kRows && (turn / kLimits + 1) % kAllRowsPeriod == 0;
    if (all_rows) random.chip = chip.value_or(kBaseChip);
    const int rows = all_rows ? random.chip.max_rows : kTinyChip.max_rows;
    const auto draw_job = exact ? job_at_limit : job_short_of_limit;
    if (std::optional<TestJob> job = draw_job(random.chip, limit, seed, rows)) {
      random.job = std::move(*job);
      if (dice.one_in(2)) leave_gaps(random.job, random.chip, dice);
      return random;
    }
  }
  random.latency = random_latency(seed);
  growth_cycles = std::max(growth_cycles, kCyclesForEachOfLatency * random.latency);
  const auto draw_job = random.chip.whole_net != 0 && seed % 2 == 1 ? random_net_job : random_job;
  random.job = draw_job(random.chip, seed, growth_cycles, random.latency);
  if (random.chip.streams != 0 && dice.one_in(8)) random.pause_cycle = dice.size(20'000);
  if (random.latency <= kMostLimitedLatency && dice.one_in(4)) {
    random.open_bursts = dice.size(random.latency);
  }
  return random;
}

std::string RandomCase::describe() const {
  return fmt::format(
      "chip {}, latency {}{}{}{}{}{}; {}", chip.name, latency,
      open_bursts < kMostOpenBursts ? fmt::format(", {} open bursts", open_bursts) : "",
      stalls ? ", stalls" : "", thrifty ? ", unchanged settings not written" : "",
      before ? fmt::format(", after {}", name(*before)) : "",
      pause_cycle ? fmt::format(", PAUSE in cycle {}", *pause_cycle) : "", job.describe());
}

Verification run_case(const RandomCase& random, Cover& cover, Bench bench) {
  const std::uint32_t noise = random_state_for(random.seed);
  CaseClock clock(bench.probes);
  bench.probes = {&clock};
  PortCover ports;
  bench.monitors.push_back(&ports);
  bench.power_up_seed = static_cast<int>(noise >> 1 | 1U);
  bench.stall_seed = random.stalls ? noise : 0;

  Verification result;
  try {
    check(random, bench, cover, result);
  } catch (const MismatchFound& found) {
    result.mismatch = found.mismatch;
  } catch (const ChipFault& fault) {
    result.mismatch = {0, result.matched, "the driver", "no fault", fault.what()};
  }
  if (result.mismatch) result.mismatch->cycle = clock.cycle();
  ports.report(cover);
  list_disturbances(cover);
  return result;
}

}  // namespace cascore
