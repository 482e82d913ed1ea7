#include "tb/timeline.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <utility>

#include "sw/base/input_error.h"
#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/learner.h"

namespace cascore {

Timing timing_of(const ChipJob& job, const Pool& pool) {
  return {pool, job.layout(), job.chip.lanes, job.memory()};
}

Foresight look_ahead(const ChipJob& job, const std::function<bool(const TimedPass&)>& wanted,
                     const ProgressCallback& on_progress) {
  // Looking ahead must not use up a stream.
  Job growth = job.job;
  growth.parameters.stages = Stages::kGrow;
  Learner reference(FixedArithmetic(formats_of(job.chip)), growth);
  const Schedule& schedule = reference.schedule();
  const Timing timing = timing_of(job, reference.pool());
  TimedPass now;
  for (;;) {
    now = {schedule.pass(), now.cycle + now.cycles, timing.cycles(schedule.pass()),
           schedule.epochs()};
    if (schedule.done()) return {std::nullopt, now};
    if (wanted(now)) return {now, {}};
    reference.step();
    if (on_progress) on_progress(schedule.progress());
  }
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

bool Moment::is_in(const TimedPass& timed) const {
  const PassKind pass = timed.pass.kind;
  switch (kind) {
    case Kind::kCycle:
      return number < timed.cycle + timed.cycles;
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
