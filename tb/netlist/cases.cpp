#include "tb/netlist/cases.h"

#include <algorithm>
#include <cmath>

#include "tb/random_job.h"

namespace cascore {
namespace {

enum Directed { kCbp, kCc, kKbcc, kStream, kDirectedCases };

constexpr int kShortLatency = 2;
constexpr std::int64_t kGrowthCycles = 20'000;

TestJob directed_job(Directed which, std::uint32_t seed) {
  Dice dice(seed);
  TestJob job = short_job({2, 3, 6, which == kCbp ? 3 : 0},
                          which == kCc ? Targets::kClasses : Targets::kSmooth, seed);
  Parameters& parameters = job.parameters;
  parameters.correlate = which == kCc;
  parameters.input_decay = parameters.output_decay = 0x1p-10;
  parameters.max_hidden = which == kCbp ? 2 : 1;
  if (which == kKbcc) {
    job.add_source({.inputs = 2, .outputs = 2, .neurons = 1}, dice, reduced_chip());
    parameters.sources.copies = 2;
    parameters.pool = 1;
  }
  if (which == kStream) job.add_stream(6, Targets::kNoisy, dice);
  return job;
}

RandomCase directed_case(Directed which) {
  for (std::uint32_t seed = 1;; ++seed) {
    RandomCase directed{seed, reduced_chip(), directed_job(which, seed), kShortLatency};
    directed.stalls = which == kStream;
    const Outcome outcome = learn_on_tlm(directed.job.on(directed.chip)).outcome;
    if (std::ranges::any_of(outcome.recruits, [&](const Recruit& recruit) {
          return which != kKbcc || recruit.candidate.source != 0;
        })) {
      return directed;
    }
  }
}

/// With errors of a few LSB, scores tie and progress falls close to its threshold.
void make_faint(TestJob& job, int shift) {
  for (Samples* rows : {&job.train, &job.validation}) rows->targets *= std::ldexp(1.0F, -shift);
}

}  // namespace

Chip reduced_chip() {
  Chip chip = kBaseChip;
  chip.name = "reduced";
  chip.lanes = 2;
  chip.max_inputs = 63;
  chip.max_outputs = 7;
  chip.max_neurons = 15;
  chip.max_pool = 15;
  chip.max_rows = 255;
  chip.bus_bits = 18;
  chip.lane_depth = 256;
  chip.counter_bits = 33;
  return chip;
}

RandomCase netlist_case(int number) {
  if (number < kDirectedCases) return directed_case(static_cast<Directed>(number));
  RandomCase random = RandomCase::draw(number, reduced_chip(), kGrowthCycles);
  if (number % 5 == 0) make_faint(random.job, Dice(number).whole(3, 10));
  if (number % 15 == 3) random.before = Disturbance::kAbort;
  if (number % 15 == 7) random.before = Disturbance::kRegisterTraffic;
  return random;
}

}  // namespace cascore
