#include "app/experiment/statistics.h"

#include <gmock/gmock.h>

namespace cascore {
namespace {

using testing::ElementsAre;

Observations around(double mean) { return {mean - 2, mean - 1, mean, mean + 1, mean + 2}; }

// The margin is 2.776445 * sqrt(2.5 / 5). The p-value comes from integrating Student's density
// numerically, with t = 2.1828 and 3.8026 degrees of freedom.
TEST(Statistics, IntervalAndTestMatchAnIndependentCalculation) {
  const Estimate estimate = estimate_mean(around(3)).value_or(Estimate{});
  EXPECT_EQ(estimate.mean, 3);
  EXPECT_NEAR(estimate.margin.value_or(0), 1.963243, 1e-6);
  EXPECT_NEAR(welch_p_value(around(3), {3, 6, 9, 12}), 0.097980, 1e-6);
}

TEST(Statistics, SamplesWithoutSpreadAreHandled) {
  EXPECT_FALSE(estimate_mean({}));
  EXPECT_FALSE(estimate_mean({4}).value_or(Estimate{0, 1}).margin);
  EXPECT_EQ(welch_p_value({2, 2}, {2, 2}), 1);
  EXPECT_EQ(welch_p_value({2, 2}, {3, 3}), 0);
}

TEST(Statistics, HolmStopsAtTheFirstFailure) {
  EXPECT_THAT(holm_rejections({0.04, 0.01, 0.03, 0.005}), ElementsAre(false, true, false, true));
  EXPECT_THAT(holm_rejections({0.04, 0.02}), ElementsAre(true, true));
}

TEST(Statistics, SubsetsFollowTheMeansAndMayOverlap) {
  EXPECT_THAT(homogeneous_subsets({around(50), around(4), around(0), around(2)}),
              ElementsAre(ElementsAre(2, 3), ElementsAre(3, 1), ElementsAre(0)));
  EXPECT_THAT(homogeneous_subsets({around(1), around(0)}), ElementsAre(ElementsAre(1, 0)));
}

}  // namespace
}  // namespace cascore
