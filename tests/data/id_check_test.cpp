// Which columns are taken for ids and dates.

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

#include "sw/data/problem.h"
#include "tests/data/tables.h"

namespace cascore {
namespace {

using testing::HasSubstr;
using CellOfRow = std::function<std::string(int)>;

constexpr int kRows = 120;

enum class Target { kUnrelated, kClassesInBlocks, kRisingAmount };

struct Case {
  std::string name;
  CellOfRow cell;
  Target target;
  bool shuffled = false;
};

CellOfRow number(std::int64_t first, int step = 1, int rows_each = 1) {
  return [=](int row) { return std::to_string(first + row / rows_each * step); };
}

CellOfRow text(const std::string& format, int rows_each = 1) {
  return [=](int row) { return fmt::format(fmt::runtime(format), 1 + row / rows_each); };
}

std::string with_gaps(int row) { return std::to_string(500 + 3 * row + row * row % 3); }

/// The case's column, noise, and a target. Without a name, it has no header.
Table table_of(const Case& each) {
  std::mt19937 random(1);
  std::vector<int> order(kRows);
  std::ranges::iota(order, 0);
  if (each.shuffled) std::ranges::shuffle(order, random);
  return generate(each.name == "-" ? "" : each.name + ",x,y", kRows, [&](int line) {
    const int row = order[line];
    const std::string label(1, "abc"[each.target == Target::kUnrelated ? random() % 3 : row / 40]);
    return fmt::format(
        "{},{}.5,{}", each.cell(row), random() % 50,
        each.target == Target::kRisingAmount ? fmt::format("{}.25", row + random() % 30) : label);
  });
}

std::size_t inputs_of(const Case& each, const SchemaOptions& options = {}) {
  return make_problem(table_of(each), options).schema.inputs.size();
}

SchemaOptions keeping_first() {
  SchemaOptions options;
  options.kept = {"1"};
  return options;
}

TEST(IdCheck, LeavesOutWhatItsValuesShow) {
  const std::vector<Case> cases{
      {"-", number(1), Target::kClassesInBlocks},
      {"-", with_gaps, Target::kClassesInBlocks},
      {"ticket", with_gaps, Target::kUnrelated},
      {"t", number(1'700'000'000'000, -60'000), Target::kUnrelated},
      {"t", text("1700000{:03}.5"), Target::kUnrelated},
      {"", number(0), Target::kRisingAmount},
      {"patient_id", with_gaps, Target::kClassesInBlocks, true},
      {"PassengerId", number(1), Target::kRisingAmount},
      {"day", number(20240301, 1, 4), Target::kRisingAmount, true},
      {"day", text("{}:30"), Target::kUnrelated, true},
      {"day", text("2024-03-{:02}", 30), Target::kUnrelated, true},
      {"remark", text("seen by nurse {}"), Target::kUnrelated},
      {"remark", [](int row) { return row % 30 == 0 ? text("see page {}")(row) : ""; },
       Target::kUnrelated}};
  for (const Case& each : cases) {
    SCOPED_TRACE(each.name + " " + each.cell(0));
    EXPECT_EQ(inputs_of(each), 1U);
    EXPECT_THAT(make_problem(table_of(each)).notes, has_note("left out, as it seems to hold"));
    EXPECT_EQ(inputs_of(each, keeping_first()), 2U);
  }
}

TEST(IdCheck, AsksWhereTheResultDependsOnWhatTheFileDoesNotShow) {
  const std::vector<Case> cases{
      {"score", with_gaps, Target::kClassesInBlocks},
      {"ticket", with_gaps, Target::kClassesInBlocks, true},
      {"dose", number(1), Target::kRisingAmount},
      {"age", number(0), Target::kClassesInBlocks},
      {"lap", [](int row) { return fmt::format("{}:{:02}", 2 + row / 60, row % 60); },
       Target::kRisingAmount, true},
      {"speaker", number(1, 1, 10), Target::kClassesInBlocks},
      {"seconds", text("{}.25"), Target::kClassesInBlocks},
      {"store_id", number(1, 1, 10), Target::kUnrelated, true},
      {"user id", text("u{}", 10), Target::kUnrelated, true},
      {"shift", text("0{}:00", 40), Target::kClassesInBlocks, true}};
  SchemaOptions ignore;
  ignore.ignored = {"1"};
  for (const Case& each : cases) {
    SCOPED_TRACE(each.name);
    EXPECT_THAT(refusal([&] { inputs_of(each); }),
                testing::AllOf(HasSubstr("(" + each.name + ")"), HasSubstr("--ignore 1"),
                               HasSubstr("--keep 1")));
    EXPECT_EQ(inputs_of(each, ignore), 1U);
    EXPECT_EQ(inputs_of(each, keeping_first()), 2U);
  }
}

TEST(IdCheck, UsesMeasurementsWhateverTheirNames) {
  const std::vector<Case> cases{{"dose", number(1), Target::kRisingAmount, true},
                                {"income", number(20'000, 731), Target::kClassesInBlocks, true},
                                {"reading", number(1'700'000'000, 7), Target::kRisingAmount, true},
                                {"age", number(20, 1, 4), Target::kRisingAmount},
                                {"x0", text("{}.25"), Target::kRisingAmount},
                                {"due date", number(0, 1, 60), Target::kClassesInBlocks, true},
                                {"weeks_to_date", number(3, 2, 3), Target::kRisingAmount, true},
                                {"timestamp", text("{}.125"), Target::kRisingAmount, true},
                                {"index", number(10, 5, 3), Target::kRisingAmount, true},
                                {"lipid", number(100, 2), Target::kRisingAmount, true},
                                {"has_id", number(0, 1, 60), Target::kClassesInBlocks, true}};
  for (const Case& each : cases) EXPECT_EQ(inputs_of(each), 2U) << each.name;
}

TEST(IdCheck, SeldomAsksAboutRowNumbersByChance) {
  int asked = 0;
  std::mt19937 random(1);
  for (int table = 0; table < 200; ++table) {
    const Table rows = generate("n,x,y", 20 + table, [&](int row) {
      return fmt::format("{},{}.5,{}", row, random() % 50, random() % (table % 2 == 0 ? 2 : 999));
    });
    asked += refusal([&] { make_problem(rows); }) == "accepted" ? 0 : 1;
  }
  EXPECT_LE(asked, 4);
}

}  // namespace
}  // namespace cascore
