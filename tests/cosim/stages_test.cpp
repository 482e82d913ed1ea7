// CC, KBCC, streams and resumption on the RTL, and the random jobs of `cascore verify --random`.

#include <gmock/gmock.h>

#include "sw/learn/learner.h"
#include "tb/random_case.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

using testing::Contains;

/// Returns the cover points that the case hit.
std::vector<std::string> expect_match(const RandomCase& random) {
  Cover cover;
  const Verification result = run_case(random, cover);
  if (const auto& mismatch = result.mismatch) {
    ADD_FAILURE() << "seed " << random.seed << ", " << random.describe() << "\ncycle "
                  << mismatch->cycle << ", " << mismatch->where << ": reference "
                  << mismatch->reference << ", rtl " << mismatch->rtl;
  }
  std::vector<std::string> hit;
  for (const auto& [point, count] : cover.hits) {
    if (count > 0) hit.push_back(point);
  }
  return hit;
}

/// Its source is nested and has two outputs, and the single neuron is too weak to win.
TestJob kbcc_job(int copies) {
  Dice dice(7);
  TestJob job = short_job({2, 3, 10, 4}, Targets::kSmooth);
  job.add_source({.inputs = 3, .outputs = 2, .neurons = 1, .nesting = 2, .largest_weight = 2},
                 dice);
  job.parameters.sources.copies = copies;
  job.parameters.pool = 1;
  job.parameters.start_shift = 7;
  job.parameters.candidate.first_step = 0x1p-10;
  return job;
}

/// The parameters index kNamedChips, and say whether the ports stall.
class OnChip : public testing::TestWithParam<std::tuple<std::size_t, bool>> {
 protected:
  std::vector<std::string> expect_job(const TestJob& job) {
    return expect_match({.seed = 1, .chip = chip_, .job = job, .stalls = std::get<1>(GetParam())});
  }

  const Chip& chip_ = kNamedChips.at(std::get<0>(GetParam()));
  Dice dice_{1};
};

using EveryChip = OnChip;
using ChipWithAllStages = OnChip;

TEST_P(EveryChip, Cc) {
  TestJob job = short_job({3, 2, 20, 5}, Targets::kClasses);
  job.parameters.correlate = true;
  job.parameters.pool = chip_.lanes + 1;
  EXPECT_THAT(expect_job(job), Contains("sequence: candidates then install"));
}

/// With an odd stride, the two words of an entry can lie in two pages.
TEST_P(EveryChip, LearnsTheSameNetInALayoutWithGaps) {
  TestJob job = chip_.kbcc != 0 ? kbcc_job(2) : short_job({3, 2, 20, 5}, Targets::kSmooth);
  const Outcome tight = learn_on_tlm(job.on(chip_)).outcome;
  job.layout = {.table_stride = 255,
                .sources_base = chip_.kbcc * 20'001,
                .rows_base = 40'003,
                .row_stride = 127};
  EXPECT_THAT(expect_job(job), Contains("memory: a layout with gaps"));
  EXPECT_EQ(weights_hash(learn_on_rtl(job.on(chip_)).outcome.network), weights_hash(tight.network));
}

TEST_P(ChipWithAllStages, KbccWithMoreCopiesThanLanesOfANestedSource) {
  EXPECT_THAT(expect_job(kbcc_job(chip_.lanes + 1)),
              testing::IsSupersetOf(
                  {"kbcc: a nested source wins", "kbcc: a source with several outputs wins"}));
}

TEST_P(ChipWithAllStages, StreamsAfterGrowthAlsoWithoutTargets) {
  TestJob job = short_job({3, 9, 20, 5}, Targets::kSmooth);
  job.add_stream(20, Targets::kSmooth, dice_);
  EXPECT_THAT(expect_job(job), testing::IsSupersetOf({"stream: a sample without targets",
                                                      "stream: a second sample is learned"}));
}

TEST_P(ChipWithAllStages, ResumesAndStreamsANetThatHoldsSources) {
  TestJob job = kbcc_job(2);
  job.parameters.shape.validation_rows = 0;
  job.validation = {};
  job.parameters.max_hidden = 3;
  ASSERT_TRUE(job.resume_after(2));
  EXPECT_THAT(expect_job(job), Contains("kbcc: a source is recalled to resume"));
  job.start->best.hidden = 2;
  job.start->best_outputs = job.start->outputs.values;
  job.start->apply_to(job.parameters);
  job.add_stream(10, Targets::kSmooth, dice_);
  job.parameters.stages = Stages::kStream;
  EXPECT_THAT(expect_job(job), Contains("kbcc: a source is recalled for a sample"));
}

std::string stages_name(const testing::TestParamInfo<OnChip::ParamType>& info) {
  const auto [chip, stalls] = info.param;
  return std::string(kNamedChips.at(chip).name) + (stalls ? "_stalling" : "");
}

std::vector<std::size_t> chips_where(bool (*holds)(const Chip&)) {
  std::vector<std::size_t> chips;
  for (std::size_t index = 0; index < kNamedChips.size(); ++index) {
    if (holds(kNamedChips.at(index))) chips.push_back(index);
  }
  return chips;
}

INSTANTIATE_TEST_SUITE_P(Stages, EveryChip,
                         testing::Combine(testing::Range<std::size_t>(0, kNamedChips.size()),
                                          testing::Bool()),
                         stages_name);
INSTANTIATE_TEST_SUITE_P(Stages, ChipWithAllStages,
                         testing::Combine(testing::ValuesIn(chips_where([](const Chip& chip) {
                                            return chip.kbcc != 0 && chip.streams != 0;
                                          })),
                                          testing::Bool()),
                         stages_name);

TEST(Layout, OneThatIsAWordTooTightAnywhereIsRefused) {
  TestJob job = kbcc_job(1);
  const Layout tight = job.on(kBaseChip).layout();
  for (int Layout::* part :
       {&Layout::table_stride, &Layout::sources_base, &Layout::rows_base, &Layout::row_stride}) {
    job.layout.emplace(tight).*part -= 1;
    EXPECT_THROW(learn_on_tlm(job.on(kBaseChip)), ChipFault);
  }
}

TEST(Layout, AStrideBeyondItsRegisterIsRefusedByName) {
  TestJob job = short_job({1, 1, 2, 0}, Targets::kSmooth);
  const Layout tight = job.on(kBaseChip).layout();
  job.layout.emplace(tight).row_stride = register_max(kBaseChip, Reg::kRowStride) + 1;
  EXPECT_THAT([&] { learn_on_tlm(job.on(kBaseChip)); },
              testing::ThrowsMessage<ChipFault>(testing::HasSubstr("needs a ROW_STRIDE")));
}

TEST(Pause, ARunThatTheHostPausesGoesOnElsewhereToTheSameNet) {
  for (std::uint32_t seed = 1; seed <= 6; ++seed) {
    TestJob job = seed % 2 == 0 ? kbcc_job(2) : short_job({3, 2, 30, 10}, Targets::kNoisy, seed);
    job.parameters.max_hidden = 4;
    const Outcome unbroken = learn(job.job(), formats_of(kBaseChip));

    ChipJob first = job.on(kBaseChip);
    first.job.wants_pause = [] { return true; };
    Rig rig(kBaseChip, {}, kDefaultLatency);
    const Verification found = rig.verify(first, seed, 1500 * seed);
    ASSERT_TRUE(found.result && found.result->outcome.snapshot) << seed;
    job.resume(*found.result->outcome.snapshot);  // NOLINT(bugprone-unchecked-optional-access)
    const Outcome resumed = learn_on_tlm(job.on(kWideChip)).outcome;
    EXPECT_EQ(weights_hash(resumed.network), weights_hash(unbroken.network)) << seed;
    EXPECT_EQ(resumed.epochs, unbroken.epochs) << seed;
  }
}

/// Each update is a sixteenth of a weight's last place at most, so plain rounding would lose all.
TEST(Stream, TinyUpdatesAddUp) {
  TestJob job = short_job({1, 1, 1, 0}, Targets::kSmooth);
  job.train = {RowMatrix::Zero(1, 1), RowMatrix::Zero(1, 1)};
  job.parameters.max_hidden = 0;
  job.parameters.stages = Stages::kGrowThenStream;
  job.parameters.streaming.shift = 8;
  job.stream.samples.assign(2048, {{0}, {0.25}, true});
  const double bias = 0.25 * (1 - std::pow(1 - 0x1p-12, 2048));
  EXPECT_NEAR(learn_on_rtl(job.on(kBaseChip)).outcome.network.outputs(0, 0), bias, 0x1p-10);
  expect_match({.chip = kBaseChip, .job = job});
}

/// The parameter is the first seed.
class RandomJobs : public testing::TestWithParam<std::uint32_t> {};
constexpr std::uint32_t kSeedsInATest = 80;

TEST_P(RandomJobs, Match) {
  for (std::uint32_t seed = GetParam(); seed < GetParam() + kSeedsInATest; ++seed) {
    expect_match(RandomCase::draw(seed));
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomJobs, testing::Range(1U, 321U, kSeedsInATest));

/// With noise for its description, a source may want more words than it fetches, or fewer.
TEST(Faults, AMalformedSourceKeepsToTheProtocolAndEndsWithAFaultOrAbort) {
  TestJob job = kbcc_job(1);
  job.parameters.output.max_windows = 0;
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    Dice dice(seed);
    Rig rig(kBaseChip, {.stall_seed = seed}, 2);
    const Region region = rig.provide(job.on(kBaseChip), seed);
    const Program program = place_job(region, kBaseChip, job.job());
    region.words[program.layout.sources_base + seed % 8] = static_cast<Word>(dice.size(30'000));
    Driver driver(rig, kBaseChip);
    driver.start(program);
    rig.run(10'000);
    const bool fails = seed % 3 == 0;
    if (fails) rig.harness().memory().fail_next_answer(0);
    rig.run(5'000);
    if (!fails || rig.harness().memory().cancel_failure()) driver.command(Command::kAbort);
    rig.run(5'000);
    EXPECT_TRUE(rig.harness().interrupt()) << seed;
  }
}

/// The parameter is a Disturbance.
class Disturbed : public testing::TestWithParam<int> {};

TEST_P(Disturbed, TheNextJobIsUnaffected) {
  TestJob next = kbcc_job(1);
  next.parameters.max_hidden = next.parameters.window = 1;
  Dice dice(1);
  next.add_stream(2, Targets::kSmooth, dice);
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    expect_match({.seed = seed,
                  .chip = kBaseChip,
                  .job = next,
                  .stalls = seed % 2 == 0,
                  .before = static_cast<Disturbance>(GetParam())});
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Disturbed, testing::Range(0, static_cast<int>(Disturbance::kCount)));

}  // namespace
}  // namespace cascore
