// Whole-net descent on the TLM chip and on a die, against the reference.

#include <gtest/gtest.h>

#include "sw/chip/net_image.h"
#include "sw/learn/learner.h"
#include "tb/timeline.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

constexpr std::int64_t kPlatformPages = 1024;

/// Base, wide, or one with narrow numbers and no multipliers for validation.
Chip chip_for(std::uint32_t seed) {
  Chip narrow = kBaseChip;
  narrow.value_bits = 13;
  narrow.value_fraction = 9;
  narrow.weight_bits = 12;
  narrow.weight_fraction = 8;
  narrow.forward_weight_bits = 9;
  narrow.own_validation = 0;
  return std::array{kBaseChip, kWideChip, narrow}.at(seed / 3 % 3);
}

Outcome on_fixed(const TestJob& job, const Chip& chip = kBaseChip) {
  return learn(job.job(chip), formats_of(chip));
}

/// Streams through the net that a job has learned, with saves and rescalings among the samples.
TestJob whole_net_stream(std::uint32_t seed, const Chip& chip = kBaseChip) {
  TestJob job = whole_net_job(seed);
  DescentState state;
  state.layers = to_layers(on_fixed(job, chip).network);
  job.parameters.max_hidden = state.standing.hidden = hidden_neurons(state.layers);
  job.start.emplace().descent = state;

  Dice dice(seed);
  job.add_stream(300, static_cast<Targets>(seed % 4), dice);
  const Shape& shape = job.parameters.shape;
  for (Sample& sample : job.stream.samples) {
    if (!dice.one_in(30)) continue;
    const bool of_output = dice.one_in(2);
    sample.save = {dice.whole(-1, 1), of_output,
                   dice.whole(0, of_output ? shape.outputs - 1 : shape.inputs)};
  }
  job.parameters.stages = Stages::kStream;
  job.parameters.streaming = {.shift = dice.whole(0, 3), .decay = 0x1p-10};
  return job;
}

void expect_same(const Outcome& found, const Outcome& expected) {
  EXPECT_EQ(weights_hash(found.network), weights_hash(expected.network));
  EXPECT_EQ(weights_hash(found.validated_network()), weights_hash(expected.validated_network()));
  EXPECT_EQ(found.network.streamed.value().remainders,
            expected.network.streamed.value().remainders);
  EXPECT_EQ(found.stop, expected.stop);
  EXPECT_EQ(found.epochs, expected.epochs);
  EXPECT_EQ(found.work, expected.work);
}

void expect_as_the_reference(const TestJob& job, const Chip& chip, int latency) {
  SCOPED_TRACE(job.describe());
  const Outcome fixed = on_fixed(job, chip);
  const std::vector<float> answers = job.stream.answers;
  const auto [tlm, counters] = learn_on_tlm(job.on(chip, latency));
  expect_same(tlm, fixed);
  EXPECT_EQ(tlm.saturations, fixed.saturations);
  EXPECT_EQ(job.stream.answers, answers);

  std::int64_t cycles = 0;
  const std::int64_t macs =
      time_descent(job.on(chip, latency), [&](const NetPassRecord& record, NetLearner&) {
        cycles += record.cycles;
        return true;
      });
  EXPECT_EQ(counters.cycles, cycles);
  EXPECT_EQ(counters.macs, macs);
}

RunReport run(Bus& bus, const Program& program) {
  Driver driver(bus, kBaseChip);
  driver.start(program);
  while (!bus.wait_for_interrupt()) {
  }
  return driver.finish();
}

void expect_learns(Bus& bus, const Region& region, const TestJob& job) {
  expect_same(learn_on_chip(bus, region, kBaseChip, job.job()).outcome, on_fixed(job));
}

TEST(TlmDescent, TablesEndAsInTheReference) {
  for (std::uint32_t seed = 1; seed <= 60; ++seed) {
    expect_as_the_reference(whole_net_job(seed), chip_for(seed), 1 + static_cast<int>(seed % 7));
  }
}

TEST(TlmDescent, StreamsAreAnsweredAndEndAsInTheReference) {
  for (std::uint32_t seed = 1; seed <= 36; ++seed) {
    const Chip chip = chip_for(seed);
    expect_as_the_reference(whole_net_stream(seed, chip), chip, 1 + static_cast<int>(seed % 7));
  }
}

TEST(TlmDescent, ARunThatIsPausedAgainAndAgainEndsAsOneRun) {
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    TestJob job = whole_net_job(seed);
    const Outcome whole = on_fixed(job);
    Outcome part;
    int parts = 0;
    simulate(tlm_chip(kBaseChip), {.pages = kPlatformPages, .sleep_cycles = 500},
             [&](Bus& bus, const Region& region) {
               for (; parts == 0 || part.snapshot; ++parts) {
                 if (part.snapshot) job.resume(*part.snapshot);
                 Job pausing = job.job();
                 pausing.wants_pause = [] { return true; };
                 part = learn_on_chip(bus, region, kBaseChip, pausing).outcome;
               }
             });
    EXPECT_GT(parts, 2) << seed;
    expect_same(part, whole);
  }
}

TEST(TlmDescent, AnAbortTakesEffectAtOnceAndLeavesNoTrace) {
  const TestJob job = whole_net_job(2);
  constexpr int kSleepCycles = 1000;
  simulate(tlm_chip(kBaseChip), {.pages = kPlatformPages, .sleep_cycles = kSleepCycles},
           [&](Bus& bus, const Region& region) {
             Driver driver(bus, kBaseChip);
             for (const int sleeps : {0, 1, 7, 30}) {
               driver.start(place_job(region, kBaseChip, job.job()));
               for (int sleep = 0; sleep < sleeps; ++sleep) ASSERT_FALSE(bus.wait_for_interrupt());
               driver.command(Command::kAbort);
               ASSERT_TRUE(bus.wait_for_interrupt());
               const RunReport report = driver.finish();
               EXPECT_EQ(report.stop, Stop::kAborted);
               EXPECT_LT(report.counters.cycles, sleeps * kSleepCycles + 10);
             }
             expect_learns(bus, region, job);
           });
}

TEST(TlmDescent, FaultsOfTheRegionTheMemoryAndTheRecordEndTheRun) {
  const TestJob job = whole_net_job(5);
  simulate(tlm_chip(kBaseChip), {.pages = kPlatformPages}, [&](Bus& bus, const Region& memory) {
    const Program program = place_job(memory, kBaseChip, job.job());
    for (const std::int64_t pages : {std::int64_t{1}, program.region_pages - 1}) {
      Program cramped = place_job(memory, kBaseChip, job.job());
      cramped.region_pages = pages;
      EXPECT_EQ(run(bus, cramped).stop, Stop::kOutOfRegion) << pages;
    }

    // The rows lie beyond the end of the memory.
    Program beyond = place_job(memory, kBaseChip, job.job());
    beyond.layout.rows_base = kPlatformPages * kPageWords;
    beyond.region_pages = 2 * kPlatformPages;
    EXPECT_EQ(run(bus, beyond).stop, Stop::kBusError);

    const NetImage image(program.parameters, program.layout, formats_of(kBaseChip));
    for (const auto& [field, entry] : {std::pair{Field::kHidden, 1U},
                                       {Field::kHidden, 1U << 30U},
                                       {Field::kKeptOffset, 1U << 30U}}) {
      place_job(memory, kBaseChip, job.job());
      write_entry(&memory.words[image.field(static_cast<int>(field))], entry);
      EXPECT_EQ(run(bus, program).stop, Stop::kOutOfRegion);
    }
    expect_learns(bus, memory, job);
  });
}

TEST(TlmDescent, APacketOfTheWrongLengthIsAFaultAndGetsNoAnswer) {
  for (const int change : {-1, 1}) {
    TestJob job = whole_net_stream(1);
    const Shape& shape = job.parameters.shape;
    for (Sample& sample : job.stream.samples) sample.save.reset();
    job.stream.samples[2].inputs.resize(shape.inputs + change);
    simulate(tlm_chip(kBaseChip),
             {.pages = kPlatformPages,
              .stream = &job.stream,
              .value_format = formats_of(kBaseChip).value},
             [&](Bus& bus, const Region& region) {
               EXPECT_EQ(run(bus, place_job(region, kBaseChip, job.job())).stop, Stop::kBadPacket);
             });
    EXPECT_EQ(job.stream.answers.size(), 2 * shape.outputs);
  }
}

TEST(DieDescent, APerfectDieEndsAsTheReference) {
  constexpr Die kPerfect{1, 0, 0, 0, 0, 0, 0};
  for (std::uint32_t seed = 1; seed <= 18; ++seed) {
    const Chip chip = chip_for(seed);
    for (const TestJob& job : {whole_net_job(seed), whole_net_stream(seed, chip)}) {
      SCOPED_TRACE(job.describe());
      const Outcome fixed = on_fixed(job, chip);
      expect_same(learn_on_die(job.on(chip), kPerfect).outcome, fixed);
      EXPECT_EQ(whole_net_evaluator_on_die(fixed.network, kPerfect)(job.train.inputs),
                evaluate(fixed.network, job.train.inputs));
    }
  }
}

}  // namespace
}  // namespace cascore
