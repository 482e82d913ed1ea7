// The kernels on every instruction set that this CPU has.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "sw/learn/learner.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

class InstructionSet : public testing::TestWithParam<std::int64_t> {
 protected:
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
  static void choose() { hwy::SetSupportedTargetsForTest(GetParam()); }
};

/// Rows that end at odd places of a vector and of a block, and neurons at odd places of a tile.
TestJob odd_job(std::uint32_t seed) {
  Dice dice(seed);
  const Shape shape{dice.whole(1, 14), dice.whole(1, 11), dice.whole(1, 2 * kBlockRows + 20),
                    dice.whole(0, 30)};
  TestJob job = short_job(shape, seed % 2 == 0 ? Targets::kClasses : Targets::kSmooth, seed);
  job.parameters.pool = dice.whole(1, 11);
  if (seed % 3 == 0) job.add_source({.inputs = 2, .outputs = 3, .neurons = 2}, dice);
  return job;
}

TEST_P(InstructionSet, GivesTheChipsBitsLikeTheWidest) {
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    const TestJob job = odd_job(seed);
    hwy::SetSupportedTargetsForTest(0);
    const Outcome widest = learn(job.job(), formats_of(kBaseChip));
    choose();
    const Outcome here = learn(job.job(), formats_of(kBaseChip));
    EXPECT_EQ(weights_hash(here.network), weights_hash(widest.network)) << seed;
    EXPECT_EQ(here.saturations, widest.saturations) << seed;
  }
}

TEST_P(InstructionSet, DescendsAWholeNetToTheSameBits) {
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    const TestJob rows = whole_net_job(seed);
    const Job job{rows.parameters, rows.train, rows.validation};
    hwy::SetSupportedTargetsForTest(0);
    const Outcome widest = learn(job, formats_of(kBaseChip));
    choose();
    const Outcome here = learn(job, formats_of(kBaseChip));
    EXPECT_EQ(weights_hash(here.network), weights_hash(widest.network)) << seed;
    EXPECT_EQ(here.work, widest.work) << seed;
    EXPECT_EQ(here.saturations, widest.saturations) << seed;
  }
}

TEST_P(InstructionSet, FloatTanhIsExactToSinglePrecisionAndNeverPassesOne) {
  choose();
  const auto kernels = float_kernels<float>();
  Columns<float> columns(kBlockRows, 2);
  std::uint64_t saturations = 0;
  for (const float reach : {1e-20F, 1e-3F, 1.0F, 4.0F, 12.0F, 1e30F}) {
    const Eigen::ArrayXf sums = Eigen::ArrayXf::LinSpaced(kBlockRows, -reach, reach);
    columns.col(0) = sums;
    kernels->activate(Function::kTanh, kBlockRows, &columns(0, 0), &columns(0, 1), saturations);
    for (int row = 0; row < kBlockRows; ++row) {
      const double exact = std::tanh(static_cast<double>(sums[row]));
      ASSERT_NEAR(columns(row, 0), exact, 3e-7 * std::abs(exact)) << sums[row];
      ASSERT_NEAR(columns(row, 1), 1 - exact * exact, 6e-7) << sums[row];
      ASSERT_GE(columns(row, 1), 0) << sums[row];
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, InstructionSet,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& info) { return std::string(hwy::TargetName(info.param)); });

}  // namespace
}  // namespace cascore
