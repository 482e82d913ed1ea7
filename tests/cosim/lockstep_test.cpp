// The RTL against the reference, event by event, and against the TLM chip, cycle for cycle.

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "sw/learn/learner.h"
#include "tb/verify.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

using testing::HasSubstr;

std::string describe(const Mismatch& mismatch) {
  return "cycle " + std::to_string(mismatch.cycle) + ", " + mismatch.where + ": reference " +
         mismatch.reference + ", rtl " + mismatch.rtl;
}

void expect_lockstep(const ChipJob& job) {
  const Verification found = verify(job);
  if (found.mismatch) FAIL() << describe(*found.mismatch);
  if (!found.result) FAIL() << "neither a result nor a mismatch";
  const ChipOutcome& rtl = *found.result;
  const ChipOutcome tlm = learn_on_tlm(job);
  EXPECT_EQ(weights_hash(tlm.outcome.network), weights_hash(rtl.outcome.network));
  EXPECT_EQ(tlm.outcome.stop, rtl.outcome.stop);
  EXPECT_EQ(tlm.outcome.epochs, rtl.outcome.epochs);
  EXPECT_EQ(tlm.counters.macs, rtl.counters.macs);
  EXPECT_EQ(tlm.counters.saturations, rtl.counters.saturations);
  EXPECT_EQ(tlm.counters.cycles, rtl.counters.cycles);
}

/// The parameter indexes kNamedChips.
class EachChip : public testing::TestWithParam<std::size_t> {
 protected:
  const Chip& chip_ = kNamedChips.at(GetParam());
};

TEST_P(EachChip, SmallestJob) {
  TestJob job = short_job({1, 1, 1, 1}, Targets::kSmooth);
  job.parameters.pool = job.parameters.window = job.parameters.sweeps = 1;
  for (const int latency : {1, 2, 3, 4}) expect_lockstep(job.on(chip_, latency));
}

TEST_P(EachChip, MostInputs) {
  TestJob job = short_job({chip_.max_inputs, 1, 3, 2}, Targets::kSmooth);
  job.parameters.sweeps = job.parameters.max_hidden = 1;
  expect_lockstep(job.on(chip_));
}

TEST_P(EachChip, MostOutputsAndCandidates) {
  TestJob job = short_job({2, chip_.max_outputs, 5, 2}, Targets::kRails);
  job.parameters.pool = chip_.max_pool;
  expect_lockstep(job.on(chip_));
}

TEST_P(EachChip, MostNeurons) {
  TestJob job = short_job({1, 1, 2, 0}, Targets::kNoisy);
  job.parameters.max_hidden = chip_.max_neurons;
  job.parameters.pool = job.parameters.window = 1;
  job.parameters.output.max_windows = 0;
  expect_lockstep(job.on(chip_));
}

TEST_P(EachChip, SlowestMemory) {
  TestJob job = short_job({30, 3, 12, 4}, Targets::kSmooth);
  job.parameters.max_hidden = job.parameters.window = 1;
  expect_lockstep(job.on(chip_, kMaxLatency));
}

TEST_P(EachChip, AMemoryThatLimitsItsOpenBursts) {
  const TestJob test = short_job({30, 3, 60, 20}, Targets::kSmooth);
  ChipJob job = test.on(chip_, 30);
  ChipOutcome before = learn_on_tlm(job);
  for (const int open_bursts : {4, 2, 1}) {
    job.open_bursts = open_bursts;
    expect_lockstep(job);
    const ChipOutcome limited = learn_on_tlm(job);
    EXPECT_GT(limited.counters.cycles, before.counters.cycles);
    EXPECT_EQ(weights_hash(limited.outcome.network), weights_hash(before.outcome.network));
    before = limited;
  }
}

/// The 4 KB boundaries then cut other bursts.
TEST_P(EachChip, BothModelsTakeTheSameCyclesUnderALimitAtAnyPage) {
  const TestJob job = short_job({30, 3, 60, 20}, Targets::kSmooth);
  std::set<std::int64_t> totals;
  for (const int page : {0, 3, 5}) {
    const auto cycles_on = [&](const ChipFactory& make_chip) {
      std::int64_t cycles = 0;
      simulate(make_chip, {.pages = 64, .first_page = page, .latency = 30, .open_bursts = 1},
               [&](Bus& bus, const Region& region) {
                 cycles = learn_on_chip(bus, region, chip_, job.job(chip_)).counters.cycles;
               });
      return cycles;
    };
    const std::int64_t rtl = cycles_on(rtl_chip(chip_));
    EXPECT_EQ(cycles_on(tlm_chip(chip_)), rtl) << page;
    totals.insert(rtl);
  }
  EXPECT_EQ(totals.size() > 1, chip_.port_bits > 16);
}

TEST_P(EachChip, RowsOnTheRailsSaturateEveryKindOfPass) {
  std::map<PassKind, std::uint64_t> saturations;
  double largest_error = 0;
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    TestJob job = short_job({seed % 2 == 0 ? 2 : 9, 7, 15, 7}, Targets::kRails, seed);
    job.parameters.hinge = seed > 2;
    job.parameters.output.first_step = job.parameters.candidate.first_step = 1;
    job.parameters.window = 5;
    job.parameters.sweeps = 8;
    expect_lockstep(job.on(chip_));
    learn_on_tlm(job.on(chip_), {}, [&](const PassRecord& record) {
      saturations[record.pass.kind] += record.result.saturations;
      largest_error = std::max(largest_error, record.result.error);
    });
  }
  using enum PassKind;
  for (const PassKind kind : {kSolve, kOutputs, kValidate, kResiduals, kCandidates}) {
    EXPECT_GT(saturations[kind], 0) << name(kind);
  }
  EXPECT_EQ(largest_error, Formats::mean().highest());
}

TEST_P(EachChip, AFlippedGradientBitIsLocated) {
  const TestJob job = short_job({3, 2, 20, 5}, Targets::kSmooth);
  BitFlip flip(job.on(chip_), BitFlip::Ram::kGradientSums);
  const Mismatch found = verify(job.on(chip_), {.probes = {&flip}}).mismatch.value_or(Mismatch{});
  EXPECT_THAT(found.where, HasSubstr("phase candidates, epoch 5,"));
  EXPECT_THAT(found.where, HasSubstr("neuron 1"));
  EXPECT_THAT(found.where, HasSubstr("candidate 1, weight 0 (bias)"));
  EXPECT_THAT(found.rtl, testing::ContainsRegex("off by -?1 LSB"));
  EXPECT_GT(found.cycle, flip.cycle());
  EXPECT_LT(found.cycle, flip.cycle() + 100);
}

TEST_P(EachChip, AFlippedWeightBitIsCaughtInItsOwnEpoch) {
  const TestJob job = short_job({3, 2, 20, 5}, Targets::kSmooth);
  BitFlip flip(job.on(chip_), BitFlip::Ram::kWeights);
  const Mismatch found = verify(job.on(chip_), {.probes = {&flip}}).mismatch.value_or(Mismatch{});
  EXPECT_THAT(found.where, HasSubstr("phase candidates, epoch 5,"));
  EXPECT_THAT(found.where, HasSubstr("candidate 1"));
  EXPECT_GT(found.cycle, flip.cycle());
}

TEST_P(EachChip, BothFlipsAreCaughtInANetWithoutNeurons) {
  TestJob job = short_job({3, 2, 20, 0}, Targets::kSmooth);
  job.parameters.max_hidden = 0;
  for (const auto ram : {BitFlip::Ram::kGradientSums, BitFlip::Ram::kWeights}) {
    BitFlip flip(job.on(chip_), ram);
    const Verification found = verify(job.on(chip_), {.probes = {&flip}});
    EXPECT_FALSE(found.result);
    EXPECT_THAT(found.mismatch.value_or(Mismatch{}).where, HasSubstr("phase outputs, epoch 1,"));
  }
}

INSTANTIATE_TEST_SUITE_P(Lockstep, EachChip, testing::Range<std::size_t>(0, kNamedChips.size()),
                         [](const auto& info) {
                           return std::string(kNamedChips.at(info.param).name);
                         });

/// Inputs and targets are on the rails, in all the rows that `tiny` holds.
TEST(Lockstep, SumsOverTheMostRowsDoNotOverflow) {
  for (const Shape& shape : {Shape{2, 1, kTinyChip.max_rows, 0}, Shape{1, 7, 3700, 1}}) {
    TestJob job = short_job(shape, Targets::kRails);
    job.parameters.max_hidden = job.parameters.pool = job.parameters.window = 1;
    job.parameters.output.first_step = job.parameters.candidate.first_step = 1;
    job.train.inputs.setConstant(-8);
    expect_lockstep(job.on(kTinyChip));
  }
}

TEST(Lockstep, AllChipsLearnTheSameNetAsTheReference) {
  std::set<Stop> stops;
  for (std::uint32_t seed = 1; seed <= 30; ++seed) {
    const TestJob job = random_job(kTinyChip, seed);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << job.describe());
    const Outcome reference = learn(job.job(), formats_of(kBaseChip));
    stops.insert(reference.stop);
    std::set<std::int64_t> macs;
    for (const Chip& chip : kNamedChips) {
      const ChipOutcome rtl = learn_on_rtl(job.on(chip));
      EXPECT_EQ(weights_hash(rtl.outcome.network), weights_hash(reference.network)) << chip.name;
      EXPECT_EQ(rtl.outcome.saturations, reference.saturations) << chip.name;
      macs.insert(rtl.counters.macs);
    }
    EXPECT_EQ(macs.size(), 1);
  }
  EXPECT_THAT(stops, testing::ElementsAre(Stop::kScoreThreshold, Stop::kTargetError,
                                          Stop::kValidation, Stop::kMaxHidden));
}

}  // namespace
}  // namespace cascore
