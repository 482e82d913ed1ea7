// What a cell means: its precision, its spelling, and whether it is missing.

#include <fmt/core.h>

#include "sw/data/categories.h"
#include "sw/data/problem.h"
#include "tests/data/tables.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Texts = std::vector<std::string>;

Prepared prepare_all(const Table& table, const SchemaOptions& options = {}) {
  return prepare(make_problem(table, options), {.holdout_fraction = 0}, 1);
}

/// Sixty rows whose target takes the labels in turn.
Table labelled(const Texts& labels) {
  return generate(
      "x,y", 60, [&](int row) { return fmt::format("{}.5,{}", row, labels[row % labels.size()]); });
}

TEST(Precision, AnOffsetDoesNotChangeWhatTheNetSees) {
  const auto with_offset = [](double offset) {
    return prepare_all(generate("x,y", 200, [&](int row) {
      return fmt::format("{:.3f},{:.3f}", offset + row * 37 % 200 / 1e3, offset + row / 1e3);
    }));
  };
  const Prepared plain = with_offset(0);
  for (const double offset : {3e4, 7e6, -1.7e9}) {
    const Prepared shifted = with_offset(offset);
    ASSERT_EQ(shifted.encoding.task, Task::kRegress);
    const Samples& samples = shifted.training.samples;
    EXPECT_TRUE(samples.inputs.isApprox(plain.training.samples.inputs, 1e-5F)) << offset;
    EXPECT_TRUE(samples.targets.isApprox(plain.training.samples.targets, 1e-5F)) << offset;
    EXPECT_NEAR(std::stod(shifted.encoding.decode(samples.targets, 123)[0]), offset + 0.123, 1e-6);
  }
}

TEST(Precision, SurvivesTheSelectionOfRows) {
  const Table table = parse("x\n1\n2460000.58114\n007\nNA\n4\n").select_rows(Rows{4, 3, 2, 1});
  EXPECT_EQ(table.columns[0].number(3), 2460000.58114);
  EXPECT_EQ(table.columns[0].number(0), 4);
  EXPECT_EQ(table.columns[0].spelling(1), "NA");
  EXPECT_EQ(table.columns[0].spelling(2), "007");
}

TEST(Labels, CodesThatAreSpelledDifferentlyStayApart) {
  SchemaOptions told;
  told.categorical = {"y"};
  for (const SchemaOptions& options : {SchemaOptions(), told}) {
    const Prepared prepared = prepare_all(labelled({"2.1", "2.10", "007", "7"}), options);
    EXPECT_THAT(prepared.encoding.classes, ElementsAre("2.1", "2.10", "007", "7"));
    EXPECT_THAT(std::span(prepared.training.answers.classes).first(4), ElementsAre(0, 1, 2, 3));
  }
  EXPECT_EQ(prepare_all(labelled({"250", "250.0", "1e3", "1000"}), told).encoding.classes.size(),
            4U);
  EXPECT_EQ(prepare_all(labelled({"89014103211118510720", "89014103211118510721", "5"}), told)
                .encoding.classes.size(),
            3U);
  EXPECT_THAT(prepare_all(labelled({"0", "1", "0.0", "1.0"})).encoding.classes,
              ElementsAre("0", "1"));
}

TEST(Labels, ACellFindsItsSpellingOrElseTheOnlyLabelLikeIt) {
  const Texts labels{"eco", "hid", "hId", "01", "1", "2.50", "Na", "0.3", "-4", "0"};
  const std::vector<std::pair<std::string, int>> cases{
      {"ECO", 0},     {"hId", 2}, {"HID", -1},  {"01", 3},   {"1", 4},
      {"1.0", -1},    {"2.5", 5}, {"25e-1", 5}, {"25", -1},  {"NA", -1},
      {"na", 6},      {"", -1},   {"4", -1},    {"-0.0", 9}, {"2.999999999999999889e-01", 7},
      {"\u22124", 8}, {"ec", -1}, {"-", -1}};
  for (const auto& [text, label] : cases) {
    const Column cell = Column::of_texts("c", {text});
    EXPECT_EQ(LabelMatcher(cell, labels).match(0), label) << text;
  }
}

TEST(Marks, NaAmongLabelsIsAskedAboutUnlessItIsPlainlyAGap) {
  for (const Texts& labels : {Texts{"EU", "NA", "SA"}, {"real", "null"}}) {
    EXPECT_THAT(refusal([&] { prepare_all(labelled(labels)); }),
                testing::AllOf(HasSubstr("line 3, column 2 (y)"), HasSubstr("--na label")));
  }
  const auto with_one_na = [](const char* first, const char* second) {
    Texts labels(30, first);
    labels.resize(59, second);
    labels.emplace_back("NA");
    return labelled(labels);
  };
  EXPECT_THAT(refusal([&] { prepare_all(with_one_na("EU", "SA")); }), HasSubstr("--na label"));
  EXPECT_EQ(prepare_all(with_one_na("cat", "dog")).training.samples.rows(), 59);
  EXPECT_EQ(prepare_all(labelled({"1", "2", "NA"})).training.samples.rows(), 40);
  EXPECT_EQ(prepare_all(labelled({"EU", "SA", ""})).training.samples.rows(), 40);
  EXPECT_THAT(refusal([] { prepare_all(parse("x,area,y\n1,EU,a\n2,NA,b\n3,EU,a\n")); }),
              HasSubstr("(area): 'NA'"));
}

TEST(Marks, TheAnswerHoldsForLaterTablesToo) {
  const Table table = labelled({"EU", "NA", "SA", ""});
  SchemaOptions options;
  options.marks = Marks::kMissing;
  EXPECT_THAT(prepare_all(table, options).encoding.classes, ElementsAre("EU", "SA"));
  options.marks = Marks::kLabels;
  const Encoding encoding = prepare_all(table, options).encoding;
  EXPECT_THAT(encoding.classes, ElementsAre("EU", "NA", "SA"));
  const Answers answers = encoding.encode(parse("x,y\n1,NA\n2,\n3,null\n")).answers;
  EXPECT_THAT(answers.known, ElementsAre(true, false, false));
  EXPECT_EQ(answers.classes[0], 1);
}

TEST(Marks, NanIsMissingAndAUnicodeMinusIsAMinus) {
  const Prepared prepared = prepare_all(parse("x,y\n\u22121.5,a\nNaN,b\n15e\u22121,a\nnan,b\n"));
  EXPECT_THAT(prepared.training.samples.inputs.reshaped().eval(), ElementsAre(-1, 0, 1, 0));
  EXPECT_EQ(prepared.training.counts.imputed, 2U);
}

TEST(PatternFiles, ALaterOneIsReadWithTheSameChoiceOfColumns) {
  const std::string text = "3 1 3\n1\n0.1 5 6\n2\n0.2 7 8\n3\n0.4 9 9\n";
  SchemaOptions options;
  options.targets = {"y1"};
  options.ignored = {"y2", "y3"};
  const Encoding encoding = prepare_all(parse(text), options).encoding;
  EXPECT_THAT(encoding.encode(parse(text)).answers.values, ElementsAre(0.1, 0.2, 0.4));
  EXPECT_THAT(refusal([&] { std::ignore = encoding.encode(parse("1 2 2\n1 2\n3 4\n")); }),
              HasSubstr("same shape"));
}

}  // namespace
}  // namespace cascore
