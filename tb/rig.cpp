#include "tb/rig.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tb/checkers/scoreboard.h"
#include "tb/stimulus/register_traffic.h"

namespace cascore {
namespace {

Bench with_monitor(Bench bench, Monitor& monitor) {
  bench.monitors.push_back(&monitor);
  return bench;
}

}  // namespace

Rig::Rig(const Chip& chip, const Bench& bench, int latency)
    : chip_(chip),
      latency_(latency),
      stalls_(bench.stall_seed != 0),
      harness_(chip, with_monitor(bench, checker_)),
      order_(bench.power_up_seed) {
  harness_.reset();
}

Region Rig::provide(const ChipJob& job, std::uint32_t seed) {
  Dice dice(seed);
  const std::int64_t pages = job.layout().pages(job.job.parameters.shape);
  const auto last_page = static_cast<int>(addressable_words(chip_) / kPageWords - pages);
  int page = dice.one_in(4) ? last_page * dice.whole(0, 1) : dice.whole(0, last_page);
  // Under a limit cycles depend on where bursts are cut, and a job's are those of a region at 0.
  if (job.memory().is_limited()) page -= page % static_cast<int>(kAxiBoundary / kPageBytes);
  words_.resize(pages * kPageWords);
  std::ranges::generate(words_, [&] { return static_cast<Word>(dice.word()); });
  harness_.memory().attach(words_, page, latency_, job.open_bursts);

  const Format format = formats_of(chip_).value;
  harness_.stream().source = [stream = job.job.stream, format] {
    Sample sample;
    return stream != nullptr && stream->next(sample) ? sample_packet(sample, format)
                                                     : Packet{kEndFlag};
  };
  harness_.stream().sink = [stream = job.job.stream, format](const Packet& packet) {
    std::vector<float> outputs;
    read_values(packet, format, outputs);
    if (stream != nullptr) stream->answer(outputs);
  };
  return {.words = words_, .page = page, .layout = job.own_layout};
}

Verification Rig::verify(const ChipJob& job, std::uint32_t seed, std::int64_t sleep_cycles) {
  const std::unique_ptr<Scoreboard> owned = Scoreboard::make(job, !keeps_time());
  Scoreboard& scoreboard = *owned;
  const ChipJob& watched = scoreboard.rtl_job();
  sleep_cycles_ = sleep_cycles;
  harness_.probes().push_back(&scoreboard);
  Verification found = judge(scoreboard, [&] {
    ChipOutcome outcome = learn_on_chip(*this, provide(watched, seed), chip_, watched.job);
    scoreboard.check_status(*this);
    check_settings();
    return outcome;
  });
  harness_.probes().pop_back();
  return found;
}

void Rig::run(std::int64_t cycles) {
  for (; cycles > 0 && harness_.busy(); --cycles) harness_.tick();
}

void Rig::check_settings() { expect_settings(harness_, chip_, settings_); }

bool Rig::read(std::uint32_t offset, std::uint32_t& value) { return harness_.read(offset, value); }

bool Rig::write(std::uint32_t offset, std::uint32_t value) {
  if (const auto reg = static_cast<Reg>(offset); reg != Reg::kCommand) {
    settings_[reg] = value;
    const int place = order_.whole(0, static_cast<int>(unwritten_.size()));
    unwritten_.insert(unwritten_.begin() + place, reg);
    return true;
  }
  for (const Reg reg : std::exchange(unwritten_, {})) write_setting(reg);
  return harness_.write(offset, value);
}

void Rig::write_setting(Reg reg) {
  const auto offset = static_cast<std::uint32_t>(reg);
  std::uint32_t held = 0;
  if (thrifty_ && read(offset, held) && std::cmp_equal(held, settings_[reg])) return;
  if (harness_.write(offset, settings_[reg])) return;
  throw ChipFault(fmt::format("{} refuses {}", register_info(chip_, reg).name, settings_[reg]));
}

void Rig::check_busy() {
  const bool was_busy = harness_.busy();
  std::uint32_t busy = 0;
  read(static_cast<std::uint32_t>(Reg::kBusy), busy);
  if (was_busy == harness_.busy() && busy != (was_busy ? 1U : 0U)) {
    throw ChipFault("BUSY must be set during a run, and only then");
  }
}

bool Rig::wait_for_interrupt() {
  check_busy();
  run(sleep_cycles_);
  if (harness_.busy() == harness_.interrupt()) {
    throw ChipFault("the interrupt must rise when, and only when, the run ends");
  }
  const bool ended = harness_.interrupt();
  if (ended) check_busy();
  return ended;
}

}  // namespace cascore
