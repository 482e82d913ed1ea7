#include "tb/stimulus/job_to_disturb.h"

#include <algorithm>

#include "sw/chip/timing.h"
#include "tb/stimulus/job_sizing.h"
#include "tb/stimulus/random_job.h"
#include "tb/stimulus/random_net_job.h"

namespace cascore {
namespace {

/// A short job. If it streams, it has a sample, and answers every packet.
TestJob short_random_job(const Rig& rig, bool must_stream, bool needs_rows, Dice& dice) {
  const bool whole_net = rig.chip().whole_net != 0 && dice.one_in(2);
  const auto draw = whole_net ? random_net_job : random_job;
  for (;;) {
    TestJob job = draw(rig.chip(), dice.word(), 10'000 + 50 * rig.latency(), rig.latency());
    if (must_stream) job.parameters.pause_at = 0;
    std::erase_if(job.stream.samples, [](const Sample& sample) { return sample.save.has_value(); });
    const bool streams = job.parameters.stages != Stages::kGrow;
    if (whole_net && streams && needs_rows) continue;
    if (streams ? !job.stream.samples.empty() : !must_stream) return job;
  }
}

/// Its first pass asks for as many bursts as the memory and the core allow.
TestJob long_table(const Chip& chip, Dice& dice) {
  const Shape shape{std::min(chip.max_inputs, 6), 1, std::min(chip.max_rows, 2 * kMostOpenBursts),
                    0};
  TestJob job = short_job(shape, Targets::kSmooth, dice.word());
  clamp_to_chip(job.parameters, chip);
  job.parameters.max_hidden = job.parameters.output.max_windows = 0;
  return job;
}

/// It uses every stride and base that the chip has before it trains a pool.
TestJob job_with_every_address(const Chip& chip, Dice& dice) {
  TestJob job = short_job({1, 1, std::min(chip.max_rows, 2), 0}, Targets::kSmooth, dice.word());
  clamp_to_chip(job.parameters, chip);
  job.parameters.pool = job.parameters.max_hidden = 1;
  job.parameters.output.max_windows = 0;
  if (chip.kbcc != 0 && chip.max_pool > 1) job.add_source({}, dice, chip);
  return job;
}

}  // namespace

TestJob job_to_disturb(const Rig& rig, Disturbance disturbance, std::uint32_t seed, Dice& dice) {
  if (disturbance == Disturbance::kBacklog) return long_table(rig.chip(), dice);
  if (disturbance == Disturbance::kBareLayout) return job_with_every_address(rig.chip(), dice);
  const bool needs_rows = disturbance == Disturbance::kSmallRegion;
  const bool wants_stream = disturbance == Disturbance::kBadPacket ||
                            disturbance == Disturbance::kHeldAnswer ||
                            (seed % 3 == 0 && !needs_rows);
  return short_random_job(rig, wants_stream && rig.chip().streams != 0, needs_rows, dice);
}

}  // namespace cascore
