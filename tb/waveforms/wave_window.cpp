#include "tb/waveforms/wave_window.h"

#include <fmt/core.h>

#include <algorithm>

#include "sw/base/input_error.h"

namespace cascore {

WaveWindow place_window(const ChipJob& job, const std::optional<Moment>& moment,
                        std::int64_t cycles, const ProgressCallback& on_progress) {
  const Moment wanted = moment.value_or(Moment{Moment::Kind::kNeuron, 1});
  if (job.job.parameters.stages != Stages::kGrow && moment &&
      moment->kind == Moment::Kind::kCycle) {
    return {moment->number, moment->number + cycles};  // How long a stream lasts is not known.
  }
  if (job.job.parameters.stages == Stages::kStream) {
    if (moment)
      throw InputError("a stream has no epochs and adds no neurons; give --wave-from a cycle");
    return {0, cycles};
  }
  const Foresight ahead =
      look_ahead(job, [&](const TimedPass& timed) { return wanted.is_in(timed); }, on_progress);
  if (!ahead.found && moment) {
    throw InputError(fmt::format(
        "--wave-from is beyond the end of this run, which has {} cycles, {} epochs and {} neurons",
        ahead.end.cycle, ahead.end.epochs, ahead.end.pass.hidden));
  }
  std::int64_t first = 0;
  if (wanted.kind == Moment::Kind::kCycle) {
    first = wanted.number;
  } else if (ahead.found) {
    first = std::max<std::int64_t>(ahead.found->cycle - cycles / 4, 0);
  }
  return {first, first + cycles};
}

}  // namespace cascore
