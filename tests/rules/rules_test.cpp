#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <random>

#include "sw/data/problem.h"
#include "sw/data/shapes.h"
#include "sw/rules/compile_rules.h"
#include "sw/rules/rule_circuit.h"
#include "tests/data/tables.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// One row of the table that most tests use.
struct Item {
  std::string colour;
  std::string size;
  int age = 0;
  double length = 0;
};

std::vector<Item> all_items() {
  std::vector<Item> items;
  for (const char* colour : {"red", "green", "light blue", ""}) {
    for (const char* size : {"small", "large", ""}) {
      for (const int age : {0, 17, 18, 19, 65, 90}) {
        for (const double length : {-2.5, 0.25, 0.5, 4.0})
          items.push_back({colour, size, age, length});
      }
    }
  }
  return items;
}

Prepared prepared_from(const Table& table, Scaling scaling = Scaling::kStandard) {
  return prepare(make_problem(table), {.holdout_fraction = 0, .scaling = scaling}, 1);
}

Prepared prepared_items(Scaling scaling = Scaling::kStandard) {
  std::string text = "colour,size,age,Petal Length,class\n";
  for (const auto& [colour, size, age, length] : all_items()) {
    text += fmt::format("{},{},{},{},{}\n", colour, size, age, length, age % 2);
  }
  return prepared_from(parse(text), scaling);
}

Model compiled(const std::string& text, const Prepared& rows) {
  std::istringstream input(text);
  return compile_rules(parse_rules(input, "t.rules"), rows.encoding);
}

/// Feeds the model the inputs that it names, after checking that the chip can hold its weights.
RowMatrix truths(const std::string& text, const Prepared& rows) {
  const Model model = compiled(text, rows);
  EXPECT_LE(model.network.outputs.cwiseAbs().maxCoeff(), kMaxRuleWeight);
  for (const Hidden& neuron : model.network.hidden) {
    EXPECT_LE(neuron.weights.cwiseAbs().maxCoeff(), kMaxRuleWeight);
  }
  const std::vector<NetworkInput> all = rows.encoding.network_inputs();
  std::vector<Eigen::Index> used;
  for (const NetworkInput& input : model.encoding.network_inputs()) {
    used.push_back(std::ranges::find(all, input.name, &NetworkInput::name) - all.begin());
    EXPECT_EQ(input.map, all.at(used.back()).map);
  }
  return evaluate(model.network, rows.training.samples.inputs(Eigen::all, used));
}

void expect_truth_table(const std::string& text, const std::function<bool(const Item&)>& holds) {
  const std::vector<Item> items = all_items();
  for (const Scaling scaling : {Scaling::kStandard, Scaling::kRange}) {
    const RowMatrix outputs = truths(text, prepared_items(scaling));
    for (Eigen::Index row = 0; row < std::ssize(items); ++row) {
      ASSERT_NEAR(outputs(row, 0), holds(items[row]) ? 1 : -1, 1e-4) << text << ", row " << row;
    }
  }
}

TEST(Rules, CategoriesAreExactAndAMissingCellIsNone) {
  using I = const Item&;
  expect_truth_table("r: colour = red", [](I i) { return i.colour == "red"; });
  expect_truth_table("r: colour is not red", [](I i) { return i.colour != "red"; });
  expect_truth_table("r: size = small", [](I i) { return i.size == "small"; });
  expect_truth_table("r: size != large", [](I i) { return i.size != "large"; });
  expect_truth_table("r: colour not in (red, light blue, red)",
                     [](I i) { return i.colour == "green" || i.colour.empty(); });
}

TEST(Rules, ComparisonsAreRightAtTheirBounds) {
  using I = const Item&;
  expect_truth_table("r: age > 18", [](I i) { return i.age > 18; });
  expect_truth_table("r: age >= 18", [](I i) { return i.age >= 18; });
  expect_truth_table("r: age < 18", [](I i) { return i.age < 18; });
  expect_truth_table("r: 18 >= age", [](I i) { return i.age <= 18; });
  expect_truth_table("r: 18 <= age < 65", [](I i) { return i.age >= 18 && i.age < 65; });
  expect_truth_table("r: age in (18, 90)", [](I i) { return i.age == 18 || i.age == 90; });
  expect_truth_table("r: age < 1e30", [](I /*item*/) { return true; });
}

TEST(Rules, AndBindsTighterThanOrAndRulesBuildOnEachOther) {
  expect_truth_table(
      "adult: age >= 18\n"
      "r: not adult and size = large or 2 of (adult, colour = red, petal_length > 0.25)",
      [](const Item& i) {
        const std::array votes{i.age >= 18, i.colour == "red", i.length > 0.25};
        return (!votes[0] && i.size == "large") || std::ranges::count(votes, true) >= 2;
      });
}

TEST(Rules, EveryCountOfManyIsExact) {
  constexpr int kColumns = 60;
  constexpr int kRows = 400;
  std::mt19937 random(1);
  std::string table;
  std::string parts;
  for (int column = 0; column < kColumns; ++column) {
    table += fmt::format("c{},", column);
    parts += fmt::format("c{} = y,", column);
  }
  table += "class\n";
  std::vector<int> counts;
  for (int row = 0; row < kRows; ++row) {
    std::vector<std::string> cells(kColumns, "n,");
    std::fill_n(cells.begin(), counts.emplace_back(row % (kColumns + 1)), "y,");
    std::ranges::shuffle(cells, random);
    for (const std::string& cell : cells) table += cell;
    table += fmt::format("{}\n", row % 2);
  }
  const Prepared rows = prepared_from(parse(table));
  for (int wanted = 1; wanted <= kColumns; ++wanted) {
    const RowMatrix outputs = truths(fmt::format("r: {} of ({})", wanted, parts), rows);
    for (int row = 0; row < kRows; ++row) {
      ASSERT_NEAR(outputs(row, 0), counts[row] >= wanted ? 1 : -1, 1e-4) << wanted;
    }
  }
}

TEST(Rules, ACrossOfRulesMatchesTheShapeCrispOrFuzzy) {
  const Prepared rows = prepared_from(Figure("cross").grid());
  const std::string cross =
      "across: -0.8 < x < 0.8 and -0.2 < y < 0.2\n"
      "down: -0.2 < x < 0.2 and -0.8 < y < 0.8\n"
      "cross: across or down\n";
  EXPECT_TRUE(truths(cross, rows).isApprox(rows.training.samples.targets, 1e-4F));
  EXPECT_LT(rows.encoding.error(truths("fuzzy\n" + cross, rows), rows.training.answers), 0.1);
}

TEST(Rules, AFuzzyComparisonRisesGraduallyThroughItsBound) {
  const RowMatrix outputs = truths("fuzzy\nr: x > 0", prepared_from(Figure("cross").grid()));
  for (int column = 4; column < kShapeGrid - 3; ++column) {
    EXPECT_GT(outputs(column, 0), outputs(column - 1, 0));
  }
  EXPECT_NEAR(outputs(kShapeGrid / 2, 0), 0, 1e-6);
}

TEST(Rules, OnlyOutputsAndWhatTheyUseAreKept) {
  const std::string rules = "a: age > 3\nb: colour = green\n{}c: not b\n";
  const Model marked = compiled(fmt::format(fmt::runtime(rules), "output "), prepared_items());
  EXPECT_THAT(marked.encoding.decoded_names(), ElementsAre("c"));
  EXPECT_THAT(marked.encoding.inputs,
              ElementsAre(testing::Field(&InputColumn::name, "colour=green")));
  EXPECT_TRUE(marked.network.hidden.empty());
  const Model unmarked = compiled(fmt::format(fmt::runtime(rules), ""), prepared_items());
  EXPECT_THAT(unmarked.encoding.decoded_names(), ElementsAre("a", "c"));
}

TEST(Rules, FilesAsPeopleTypeThemMeanTheSame) {
  const Prepared rows = prepared_items();
  const RowMatrix clean = truths("r: \"Petal Length\" >= -2 and colour = 'light blue'", rows);
  for (const char* typed : {
           "\xEF\xBB\xBFr: petal length >= -2\r\n\tAND Colour IS Light Blue # note\r\n",
           "OUTPUT my rule : “Petal Length” ≥ −2 And\u00A0colour == ‘light blue’",
           "# note\n\nCrisp\nr:(PETAL_LENGTH>=-2.0)and\ncolour in(light blue)",
       }) {
    EXPECT_EQ(truths(typed, rows), clean) << typed;
  }
}

TEST(Rules, MistakesAreNamedWithTheirPlace) {
  const Prepared rows = prepared_items();
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"a: age > 1\nb: a or height > 2", "line 2, column 9: the data has no input column 'height'"},
      {"a: height > 2\noutput b: age > 1", "no input column 'height'"},
      {"a: colour = pink", "column 13: 'colour' has no category 'pink'"},
      {"a: colour > 2", "holds categories"},
      {"a: age > old", "column 10: 'age' holds numbers"},
      {"a: age > 0,5", "decimal point"},
      {"a: b\nb: age > 1", "no rule above is called 'b'"},
      {"a: age > 1\nA: age > 2", "line 1 already defines"},
      {"a: 3 of (age > 1, age > 2)", "from 1 to 2"},
      {"a: date of birth > 2", "needs quotes"},
      {"a: (age > 1", "line 1, column 12: expected 'and', 'or' or ')', but found the end"},
      {"a: “age > 1", "column 4: this quote is not closed"},
      {"age > 1", "expected ':'"},
      {"# nothing", "there is no rule"},
      {"a: " + std::string(100'000, '('), "nest 32 deep at most"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal([&] { compiled(mistake.first, rows); }), HasSubstr(mistake.second));
  }
  const std::string deepest =
      "a: " + std::string(kMaxRuleDepth, '(') + "age > 1" + std::string(kMaxRuleDepth, ')');
  EXPECT_EQ(refusal([&] { compiled(deepest, rows); }), "accepted");
}

}  // namespace
}  // namespace cascore
