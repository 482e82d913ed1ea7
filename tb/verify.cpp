#include "tb/verify.h"

#include "sw/base/input_error.h"
#include "tb/checkers/protocol_checker.h"
#include "tb/checkers/scoreboard.h"
#include "tb/timeline.h"

namespace cascore {

BitFlip::BitFlip(const ChipJob& job, Ram ram) : ram_(ram) {
  if (job.job.parameters.whole_net) {
    const auto is_epoch = [](const TimedPass& timed) {
      return timed.pass.kind == PassKind::kEpoch;
    };
    const std::optional<TimedPass> epoch = look_ahead(job, is_epoch).found;
    if (!epoch) throw InputError("this run ends before its first epoch, so --inject has no place");
    // The first output follows the groups of neurons, and the rest of a master follows its weight.
    ram_ = Ram::kWeights;
    cycle_ = epoch->cycle;
    line_ = (job.chip.max_neurons + job.chip.lanes - 1) / job.chip.lanes;
    bit_ = job.chip.weight_bits;
    return;
  }
  std::optional<TimedPass> target =
      look_ahead(job, [](const TimedPass& timed) {
        return timed.pass.kind == PassKind::kCandidates && !timed.pass.fresh;
      }).found;
  if (!target) {
    target = look_ahead(job, [](const TimedPass& timed) {
               return timed.pass.kind == PassKind::kOutputs;
             }).found;
  }
  // An epoch begins with a load, then the rows.
  int steps = ram == Ram::kWeights ? 1 : 2;
  cycle_ = target.value().cycle;
  const Pool pool = job.job.pool();
  timing_of(job, pool).for_each_step(target->pass, {}, [&](const Step& step) {
    if (steps-- > 0) cycle_ += step.cycles;
  });
}

void BitFlip::after_edge(Core& core, std::int64_t cycle) {
  if (cycle != cycle_) return;
  if (ram_ == Ram::kWeights) {
    core.flip_bit("u_datapath.u_array.g_lane[0].u_weights.u_shared_weights.g_word[0]", "cells",
                  line_, bit_);
  } else {
    core.flip_bit("u_datapath.u_array.g_lane[0].u_training_network", "sums", 0, 0);
  }
}

Verification judge(Scoreboard& scoreboard, const std::function<ChipOutcome()>& learn) {
  Verification found;
  try {
    const ChipOutcome result = learn();
    scoreboard.close(result);
    found.result = result;
  } catch (const MismatchFound& thrown) {
    found.mismatch = thrown.mismatch;
  }
  found.matched = scoreboard.matched();
  return found;
}

Verification verify(const ChipJob& job, Bench bench, const ProgressCallback& on_progress) {
  const std::unique_ptr<Scoreboard> scoreboard = Scoreboard::make(job, bench.stall_seed != 0);
  ProtocolChecker checker;
  bench.probes.push_back(scoreboard.get());
  bench.monitors.push_back(&checker);
  return judge(*scoreboard,
               [&] { return learn_on_rtl(scoreboard->rtl_job(), on_progress, bench); });
}

}  // namespace cascore
