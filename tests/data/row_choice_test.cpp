// Which rows are held out, and which are left out.

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <random>
#include <set>

#include "sw/data/problem.h"
#include "tests/data/tables.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(RepeatedRows, AreHeldOutTogether) {
  // The copies differ in their ids, in how they spell a number, and at times in their class.
  for (const int distinct : {12, 100}) {
    const Problem problem = make_problem(generate("id,a,b,c,y", 4 * distinct, [&](int row) {
      const int original = row % distinct;
      return fmt::format("{0},{1}.5{2},{1},k{3},{4}", row, original, row < distinct ? "0" : "",
                         original, original % 2 == 0 || row % 17 == 0 ? "p" : "q");
    }));
    for (unsigned seed = 0; seed < 20; ++seed) {
      const RowSplit split = split_rows(problem, {}, seed);
      std::set<std::size_t> held;
      for (const std::size_t row : split.held_out) held.insert(row % distinct);
      EXPECT_EQ(split.held_out.size(), 4 * held.size());
      EXPECT_NEAR(split.held_out.size(), 0.15 * 4 * distinct, 5);
    }
  }
}

TEST(RepeatedRows, OfFewValuesAreCopiesIfChanceWouldNotRepeatThemSoOften) {
  const Problem problem = make_problem(generate("a,b,c,d,e,y", 600, [](int row) {
    std::mt19937 random(row % 150);
    std::string cells;
    for (int input = 0; input < 5; ++input) cells += fmt::format("{},", 1 + random() % 5);
    return cells + (row % 2 == 0 ? "p" : "q");
  }));
  const RowSplit split = split_rows(problem, {}, 1);
  std::set<std::size_t> held;
  for (const std::size_t row : split.held_out) held.insert(row % 150);
  EXPECT_EQ(split.held_out.size(), 4 * held.size());
}

TEST(RepeatedRows, OfATruthTableAreAllLearned) {
  const Problem problem = make_problem(generate("a,b,c,y", 160, [](int row) {
    return fmt::format("{},{},{},{}", row % 2, row / 2 % 2, row / 4 % 2, row % 8 % 3 % 2);
  }));
  const RowSplit split = split_rows(problem, {}, 1);
  std::set<std::size_t> learned;
  for (const std::size_t row : split.training) learned.insert(row % 8);
  EXPECT_EQ(learned.size(), 8U);
  EXPECT_EQ(split.held_out.size(), 24U);
}

/// An input and its target, from a row's number and a normal deviate.
using Maker = std::function<std::pair<double, double>(int row, double normal)>;

Table regression(const Maker& make, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  return generate("x,noise,y", 300, [&](int row) {
    const auto [x, y] = make(row, normal(random));
    return fmt::format("{},{},{}", x, normal(random), y);
  });
}

Rows left_out(const Table& table, const SchemaOptions& options = {}) {
  const Rows used = prepare(make_problem(table, options), {.holdout_fraction = 0}, 1).rows.training;
  Rows rest = table.all_rows();
  std::erase_if(rest, [&](std::size_t row) { return std::ranges::binary_search(used, row); });
  return rest;
}

Table with_slips() {
  return regression([](int row, double x) {
    const double y = 70 + 5 * x;
    return std::pair(x, row == 10 ? 10 * y : row == 20 ? 3e6 : row == 30 ? -y * 1000 : y);
  });
}

TEST(WildTargets, SlipsAreLeftOutWithTheirLines) {
  const Table table = with_slips();
  EXPECT_THAT(left_out(table), ElementsAre(10, 20, 30));
  const Prepared prepared = prepare(make_problem(table), {}, 1);
  EXPECT_LT(prepared.encoding.targets[0].map.spread, 20);
  EXPECT_THAT(prepared.notes, has_note("t.csv, line 12, column 3 (y)"));
  EXPECT_THAT(prepared.notes, has_note("line 22, line 32"));

  SchemaOptions keep;
  keep.kept = {"y"};
  EXPECT_THAT(left_out(table, keep), IsEmpty());
}

TEST(WildTargets, MarkersAreLeftOutEvenIfCommonOrAmongLargeAmounts) {
  const std::vector<Maker> makers{
      [](int row, double x) { return std::pair(x, row % 10 == 0 ? -9999 : x); },
      [](int row, double x) { return std::pair(x, row % 10 == 0 ? std::copysign(9999, x) : x); },
      [](int row, double x) { return std::pair(x, row % 10 == 0 ? -200 : 3 + x); },
      [](int row, double x) { return std::pair(x, row % 10 == 0 ? -9999 : 2e5 * std::exp(x)); },
      [](int row, double x) {
        return row % 10 == 0 ? std::pair(-32768.0, -32768.0) : std::pair(x, x);
      },
      [](int row, double x) { return row % 10 == 0 ? std::pair(999.0, 999.0) : std::pair(x, x); }};
  Rows marked;
  for (std::size_t row = 0; row < 300; row += 10) marked.push_back(row);
  for (const Maker& make : makers) EXPECT_EQ(left_out(regression(make)), marked);
}

TEST(WildTargets, NeitherAClockNorASlipOfTheWholeRowExplainsThem) {
  const Maker burst = [](int row, double x) {
    return std::pair(row + 0.5, row / 3 == 50 ? 5000 : x);
  };
  EXPECT_THAT(left_out(regression(burst)), ElementsAre(150, 151, 152));
  const Maker slip = [](int row, double x) {
    const double scale = row == 7 ? 1000 : 1;
    return std::pair((9 + x) * scale, (20 + x) * scale);
  };
  EXPECT_THAT(left_out(regression(slip)), ElementsAre(7));
}

TEST(WildTargets, RealTailsAndRareRegimesStay) {
  const std::vector<Maker> makers{
      [](int, double x) { return std::pair(x, std::exp(2.5 * x)); },
      [](int, double x) { return std::pair(x, 1 / x); },
      [](int, double x) { return std::pair(x, x > 1.8 ? 1000 * x : x); },
      [](int, double x) { return std::pair(x, x > 1.5 ? 1000 * x : 0); },
      [](int row, double x) { return std::pair(x, row % 8 == 0 ? 5000 + x : x); },
      [](int row, double x) { return row == 5 ? std::pair(80.0, 240.0) : std::pair(x, 3 * x); }};
  for (std::size_t maker = 0; maker < makers.size(); ++maker) {
    for (unsigned seed = 0; seed < 10; ++seed) {
      SchemaOptions regress;
      regress.task = Task::kRegress;
      EXPECT_THAT(left_out(regression(makers[maker], seed), regress), IsEmpty())
          << maker << " " << seed;
    }
  }
}

TEST(WildTargets, LeaveAValidationTableButNotATestTable) {
  Problem problem =
      make_problem(regression([](int, double x) { return std::pair(x, 70 + 5 * x); }));
  problem.validation = problem.test = with_slips();
  const Prepared prepared = prepare(problem, {}, 1);
  EXPECT_EQ(prepared.validation.samples.rows(), 297);
  EXPECT_EQ(prepared.test.samples.rows(), 300);
  EXPECT_THAT(prepared.notes, has_note("count in the test error"));
}

}  // namespace
}  // namespace cascore
