#include "tb/timeline.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <utility>

#include "sw/base/input_error.h"
#include "sw/learn/fixed_arithmetic.h"

namespace cascore {

Timing timing_of(const ChipJob& job) {
  return {job.job.parameters, Layout::packed(job.job.parameters), job.chip.lanes, job.latency};
}

Foresight look_ahead(const ChipJob& job, const std::function<bool(const TimedPass&)>& wanted,
                     const ProgressCallback& on_progress) {
  Learner reference(FixedArithmetic(formats_of(job.chip)), job.job);
  const Schedule& schedule = reference.schedule();
  const Timing timing = timing_of(job);
  TimedPass now{schedule.pass()};
  while (!schedule.done()) {
    if (wanted(now)) return {now, {}};
    const std::int64_t cycles = timing.cycles(now.pass);
    reference.step();
    now = {schedule.pass(), now.cycle + cycles, schedule.epochs()};
    if (on_progress) on_progress(schedule.progress());
  }
  return {std::nullopt, now};
}

Moment Moment::parse(const std::string& text) {
  constexpr std::array<std::pair<std::string_view, Kind>, 4> kPrefixes{
      {{"epoch:", Kind::kEpoch}, {"pool:", Kind::kPool}, {"neuron:", Kind::kNeuron}, {"", {}}}};
  for (const auto& [prefix, kind] : kPrefixes) {
    if (!text.starts_with(prefix)) continue;
    Moment moment{kind};
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + prefix.size(), end, moment.number);
    const int least = kind == Kind::kCycle ? 0 : 1;
    if (parsed.ec == std::errc{} && parsed.ptr == end && moment.number >= least) return moment;
  }
  throw InputError(fmt::format(
      "'{}' is not a moment; give a cycle, or epoch:N, pool:N or neuron:N, counted from 1", text));
}

bool Moment::is_in(const TimedPass& timed, const Timing& timing) const {
  const PassKind pass = timed.pass.kind;
  switch (kind) {
    case Kind::kCycle:
      return number < timed.cycle + timing.cycles(timed.pass);
    case Kind::kEpoch:
      return timed.epochs + 1 == number &&
             (pass == PassKind::kOutputs || pass == PassKind::kCandidates);
    case Kind::kPool:
      return timed.pass.hidden + 1 == number && pass == PassKind::kResiduals;
    case Kind::kNeuron:
      return timed.pass.hidden + 1 == number && pass == PassKind::kInstall;
  }
  return false;
}

}  // namespace cascore
