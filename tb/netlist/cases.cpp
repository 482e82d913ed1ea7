#include "tb/netlist/cases.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "tb/stimulus/random_job.h"

#include "tb/stimulus/random_net_job.h"

namespace cascore {
namespace {

enum Directed {
  kCbp,  ///< With validation.
  kCc,
  kKbcc,
  kStream,      ///< After growth, with stalls.
  kResume,      ///< The first pass after power-up recalls a neuron.
  kStreamOnly,  ///< The same for a sample, and the net holds a source.
  kBacklog,     ///< After a halt with hundreds of reads open.
  kSteep,       ///< The solver overshoots both ends of the weights' range, by far.
  kWholeNet,    ///< Straight from power-up, like the next.
  kWholeNetStream,
  kDirectedCases,
};

constexpr int kShortLatency = 2;
constexpr std::int64_t kGrowthCycles = 20'000;

bool has_source(Directed which) { return which == kKbcc || which == kStreamOnly; }

/// None if the run to take over from ends too soon.
std::optional<TestJob> directed_job(Directed which, std::uint32_t seed) {
  Dice dice(seed);
  TestJob job = short_job({2, 3, 6, which == kCbp ? 3 : 0},
                          which == kCc ? Targets::kClasses : Targets::kSmooth, seed);
  Parameters& parameters = job.parameters;
  parameters.correlate = which == kCc;
  parameters.input_decay = parameters.output_decay = 0x1p-10;
  const int resumed = which == kResume || which == kStreamOnly ? 2 : 0;
  parameters.max_hidden = which == kCbp ? 2 : resumed + 1;
  if (has_source(which)) {
    job.add_source({.inputs = 2, .outputs = 2, .neurons = 1}, dice, reduced_chip());
    parameters.sources.copies = 2;
    parameters.pool = 1;
  }
  if (which == kSteep) {
    job.train.inputs.col(0) = job.train.targets.col(0) / 512;
    job.train.targets.col(1) = -job.train.targets.col(0);
    parameters.ridge = Formats::mean().lsb();
  }
  if (resumed > 0 && !job.resume_after(resumed, reduced_chip())) return std::nullopt;
  if (which == kStream || which == kStreamOnly) job.add_stream(6, Targets::kNoisy, dice);
  if (which == kStreamOnly) parameters.stages = Stages::kStream;
  return job;
}

/// The first random job of whole-net descent that learns with two layers or more.
RandomCase whole_net_case(bool streams) {
  for (std::uint32_t seed = 1;; ++seed) {
    const TestJob job = random_net_job(reduced_chip(), seed, kGrowthCycles / 2, kShortLatency);
    const Parameters& parameters = job.parameters;
    const bool is_of_the_kind = streams
                                    ? job.stream.samples.size() > 16 && parameters.max_hidden > 4
                                    : !job.start && parameters.shape.validation_rows > 0;
    if (is_of_the_kind && learn_on_tlm(job.on(reduced_chip())).outcome.network.hidden.size() > 4) {
      return {seed, reduced_chip(), job, kShortLatency};
    }
  }
}

RandomCase directed_case(Directed which) {
  if (which >= kWholeNet) return whole_net_case(which == kWholeNetStream);
  for (std::uint32_t seed = 1;; ++seed) {
    const std::optional<TestJob> job = directed_job(which, seed);
    if (!job) continue;
    RandomCase directed{seed, reduced_chip(), *job, kShortLatency};
    directed.stalls = which == kStream;
    if (which == kBacklog) directed.before = Disturbance::kBacklog;
    const Outcome outcome = learn_on_tlm(directed.job.on(directed.chip)).outcome;
    if (std::ranges::any_of(outcome.recruits, [&](const Recruit& recruit) {
          return !has_source(which) || recruit.candidate.source != 0;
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
  chip.lanes = chip.words = 2;
  chip.max_inputs = 127;
  chip.max_outputs = 7;
  chip.max_neurons = 15;
  chip.max_pool = 15;
  chip.max_rows = 2047;
  chip.bus_bits = 18;
  chip.lane_depth = 256;
  chip.counter_bits = 33;
  return chip;
}

RandomCase netlist_case(int number) {
  if (number < kDirectedCases) return directed_case(static_cast<Directed>(number));
  RandomCase random = RandomCase::draw(number, reduced_chip(), kGrowthCycles);
  if (number % 5 == 0) make_faint(random.job, Dice(number).whole(3, 10));
  if (number % 3 == 0) {
    random.before = static_cast<Disturbance>(number / 3 % static_cast<int>(Disturbance::kCount));
  }
  return random;
}

}  // namespace cascore
