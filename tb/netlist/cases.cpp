#include "tb/netlist/cases.h"

#include <algorithm>

#include "tb/random_job.h"

namespace cascore {
namespace {

enum Directed { kCbp, kCc, kKbcc, kStream, kDirectedCases };

constexpr int kShortLatency = 2;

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

}  // namespace

Chip reduced_chip() {
  Chip chip = kBaseChip;
  chip.name = "reduced";
  chip.lanes = 2;
  chip.max_inputs = 7;
  chip.max_outputs = 3;
  chip.max_neurons = 15;
  chip.max_pool = 15;
  chip.max_rows = 63;
  chip.bus_bits = 18;
  chip.lane_depth = 64;
  chip.counter_bits = 33;
  return chip;
}

RandomCase netlist_case(int number) {
  if (number < kDirectedCases) return directed_case(static_cast<Directed>(number));
  return RandomCase::draw(number, reduced_chip(), 20'000);
}

}  // namespace cascore
