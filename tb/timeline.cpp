#include "tb/timeline.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <utility>

#include "sw/base/input_error.h"
#include "sw/chip/net_timing.h"
#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/learner.h"

namespace cascore {
namespace {

Foresight look_ahead_of_descent(const ChipJob& job,
                                const std::function<bool(const TimedPass&)>& wanted,
                                const ProgressCallback& on_progress) {
  Foresight ahead;
  time_descent(job, [&](const NetPassRecord& record, NetLearner& reference) {
    const DescentSchedule& schedule = reference.schedule();
    const NetPass& load = record.pass.kind == PassKind::kSave ? schedule.pass() : record.pass;
    TimedPass timed{
        {}, record.cycle, record.cycles, record.epochs, load.hidden - load.stored_hidden};
    timed.pass.kind = record.pass.kind;
    timed.pass.hidden = record.pass.stored_hidden;
    if (wanted(timed)) ahead.found = timed;
    ahead.end = {timed.pass, record.cycle + record.cycles, 0, schedule.standing().epochs};
    if (on_progress) on_progress(schedule.progress());
    return !ahead.found;
  });
  return ahead;
}

}  // namespace

std::int64_t time_descent(const ChipJob& job,
                          const std::function<bool(const NetPassRecord&, NetLearner&)>& go_on) {
  NetLearner reference(job.job, formats_of(job.chip));
  const DescentSchedule& schedule = reference.schedule();
  NetTiming timing(job.chip, job.job.parameters, job.layout(), job.memory(),
                   layer_ends(reference.saved().layers));
  for (std::int64_t cycle = 0; !schedule.done();) {
    timing.begin(schedule.pass());
    reference.begin_pass();
    while (const std::optional<RowPair> pair = reference.upcoming()) {
      const bool learns = reference.learns() && pair->row;
      reference.present();
      timing.present(*pair, learns ? reference.array().blamed() : std::span<const int>());
    }
    NetPassRecord record(schedule, reference.result());
    reference.end_pass();
    record.cycle = cycle;
    cycle += record.cycles = timing.end(schedule.pass().kind == PassKind::kSample);
    if (!go_on(record, reference)) break;
  }
  return timing.macs();
}

Timing timing_of(const ChipJob& job, const Pool& pool) {
  return {pool, job.layout(), job.chip.lanes, job.memory()};
}

Foresight look_ahead(const ChipJob& job, const std::function<bool(const TimedPass&)>& wanted,
                     const ProgressCallback& on_progress) {
  if (job.job.parameters.whole_net) return look_ahead_of_descent(job, wanted, on_progress);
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
  const bool is_new = number > timed.pass.hidden && number <= timed.pass.hidden + timed.new_neurons;
  switch (kind) {
    case Kind::kCycle:
      return number < timed.cycle + timed.cycles;
    case Kind::kEpoch:
      return timed.epochs + 1 == number &&
             (pass == PassKind::kOutputs || pass == PassKind::kCandidates ||
              pass == PassKind::kEpoch);
    case Kind::kPool:
      return (timed.pass.hidden + 1 == number && pass == PassKind::kResiduals) ||
             (is_new && pass == PassKind::kSave);
    case Kind::kNeuron:
      return (timed.pass.hidden + 1 == number && pass == PassKind::kInstall) ||
             (is_new && pass == PassKind::kLoad);
  }
  return false;
}

}  // namespace cascore
