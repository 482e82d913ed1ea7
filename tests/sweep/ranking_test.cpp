// The Pareto front and the smallest chip, on made-up results.

#include "app/sweep/ranking.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

PointResult point(std::optional<double> area, double cycles,
                  const std::map<std::string, double>& errors) {
  PointResult result;
  result.area = area;
  result.means["cycles"].mean = cycles;
  for (const auto& [part, error] : errors) result.means[part + "_error"].mean = error;
  return result;
}

/// A letter for each point: S for the smallest, f for the rest of the front.
std::string marks(const std::vector<PointResult>& points, std::optional<double> max_error) {
  Ranking ranking;
  ranking.points = points;
  ranking.max_error = max_error;
  ranking.rank();
  std::string letters;
  for (const PointResult& each : ranking.points) {
    const char front = each.pareto ? 'f' : '.';
    letters += each.smallest ? 'S' : front;
  }
  return letters;
}

TEST(Ranking, JudgesOnValidationErrorAndNeverOnTestError) {
  const std::vector points{point(100, 5, {{"train", 0}, {"validation", 0.3}, {"test", 0}}),
                           point(200, 5, {{"train", 0.5}, {"validation", 0.1}, {"test", 0.9}}),
                           point(300, 5, {{"train", 0}, {"validation", 0.1}, {"test", 0}}),
                           point(50, 1, {{"train", 0}, {"test", 0}})};
  EXPECT_EQ(marks(points, 0.1), "fS..");
  EXPECT_EQ(marks(points, 0.09), "ff..");
  EXPECT_EQ(marks(points, std::nullopt), "ff..");
}

TEST(Ranking, JudgesOnTrainingErrorWithoutValidationRows) {
  EXPECT_EQ(marks({point(100, 5, {{"train", 0.2}, {"test", 0}}),
                   point(200, 5, {{"train", 0}, {"test", 0.9}})},
                  0),
            "fS");
}

TEST(Ranking, TiesGoToFewerCyclesAndFloatingPointIsNoChip) {
  EXPECT_EQ(marks({point(std::nullopt, 1, {{"train", 0}}), point(100, 9, {{"train", 0.01}}),
                   point(100, 5, {{"train", 0.02}}), point(100, 5, {{"train", 0.02}})},
                  0.05),
            "ffSf");
  EXPECT_EQ(marks({point(std::nullopt, 1, {{"train", 0}})}, 0.05), "f");
}

TEST(Ranking, APointIsOffTheFrontExactlyWhenOneOnItIsBetter) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<PointResult> points(12);
    std::ranges::generate(
        points, [&] { return point(random() % 4, random() % 4, {{"train", random() % 4}}); });
    const std::string letters = marks(points, std::nullopt);
    for (std::size_t own = 0; own < points.size(); ++own) {
      bool beaten = false;
      for (std::size_t other = 0; other < points.size(); ++other) {
        const auto [least, most] =
            std::minmax({*points[own].area - *points[other].area,
                         *points[own].mean("cycles") - *points[other].mean("cycles"),
                         *points[own].mean("train_error") - *points[other].mean("train_error")});
        beaten = beaten || (letters[other] == 'f' && least >= 0 && most > 0);
      }
      EXPECT_EQ(letters[own] == '.', beaten) << "trial " << trial << ", point " << own;
    }
  }
}

TEST(Ranking, ReadsAnErrorAsAShareOrAPercentage) {
  EXPECT_EQ(parse_max_error("0.07", true), 0.07);
  EXPECT_EQ(parse_max_error("7%", true), 0.07);
  EXPECT_EQ(parse_max_error("1.1%", true), 0.011);
  EXPECT_EQ(parse_max_error("25", false), 25);
  for (const char* text : {"1", "5", "-0.1", "%", "", "nan", "low"}) {
    EXPECT_THROW(parse_max_error(text, true), InputError) << text;
  }
  EXPECT_THROW(parse_max_error("5%", false), InputError);
}

}  // namespace
}  // namespace cascore
