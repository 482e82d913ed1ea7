#include "sw/data/problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <random>
#include <set>

#include "sw/data/holdout.h"
#include "tests/data/tables.h"
#include "tests/support/files.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using CellOfRow = std::function<std::string(int)>;

/// Forty rows sorted by class, with a first column of the test's choice.
Table table_with(const std::string& name, const CellOfRow& cell) {
  std::string text = name + ",x,class\n";
  for (int row = 0; row < 40; ++row) {
    text += fmt::format("{},{}.5,{}\n", cell(row), row * 7 % 11, row < 20 ? "a" : "b");
  }
  return parse(text);
}

CellOfRow formatted(const std::string& format, int step = 1, int modulus = 1000) {
  return [=](int row) { return fmt::format(fmt::runtime(format), row * step % modulus); };
}

Task task_of(const std::string& text) { return make_problem(parse(text)).schema.task; }

TEST(Schema, InfersTheTask) {
  EXPECT_EQ(task_of("x,y\n1,a\n2,b\n3,c\n"), Task::kClassify);
  EXPECT_EQ(task_of("x,y\n1,0.1\n2,0.9\n"), Task::kClassify);
  EXPECT_EQ(task_of("x,y\n1,1\n2,2\n3,7\n4,1\n5,2\n6,7\n"), Task::kClassify);
  EXPECT_EQ(task_of("x,y\n1,1\n2,4\n3,9\n4,16\n"), Task::kRegress);
  EXPECT_EQ(task_of("2 1 2\n1\n1 -1\n2\n-1 1\n"), Task::kClassify);
  EXPECT_EQ(task_of("2 1 2\n1\n1 1\n2\n0 1\n"), Task::kRegress);
}

TEST(Schema, NotesSpeakersWhoEachHaveOneTargetButNotThoseWhoHaveAll) {
  for (const std::string prefix : {"", "s"}) {
    for (const bool regress : {false, true}) {
      const auto notes = [&](const std::function<int(int)>& speaker_of) {
        std::string text = "speaker,x,y\n";
        for (int row = 0; row < 600; ++row) {
          text += fmt::format("{}{},{}.5,{}\n", prefix, speaker_of(row) * 7 % 30, row * 7 % 11,
                              regress ? std::to_string(row + 0.5) : std::to_string(row / 200));
        }
        return make_problem(parse(text)).notes;
      };
      EXPECT_THAT(notes([](int row) { return row / 20; }), has_note("gives the target"));
      EXPECT_THAT(notes([](int row) { return row % 30; }), ElementsAre());
    }
  }
}

TEST(Schema, TakesOrdinaryMeasurementsWithoutANote) {
  const std::vector<std::pair<std::string, CellOfRow>> cases = {
      {"price", formatted("{}", 37, 101)},
      {"lipid", formatted("{}", 7, 23)},
      {"people", formatted("2024{:02}50", 37, 101)},
      {"reaction_time", formatted("0.{}", 37, 101)},
      {"y", [](int row) { return fmt::format("{}.5", row / 3); }},
  };
  for (const auto& [name, cell] : cases) {
    EXPECT_THAT(make_problem(table_with(name, cell)).notes, ElementsAre()) << name;
  }
}

TEST(Schema, RefusesSpoiltNumbersButNotCodes) {
  for (const std::string bad : {"1.2.3", "inf", "1e99", "#DIV/0!", "\"0,75\""}) {
    const Table table =
        table_with("v", [&](int row) { return row == 2 ? bad : std::to_string(row % 2); });
    EXPECT_THAT(refusal([&] { make_problem(table); }), HasSubstr("t.csv, line 4, column 1 (v): '"))
        << bad;
    SchemaOptions ignore;
    ignore.ignored = {"v"};
    EXPECT_EQ(make_problem(table, ignore).schema.inputs.size(), 1U);
  }
  for (const char* format : {"{} kg", "${}", "\"1,{:03}\""}) {
    EXPECT_THAT(refusal([&] { make_problem(table_with("v", formatted(format))); }),
                HasSubstr("is not a finite number"))
        << format;
  }
  const Problem doors = make_problem(table_with(
      "doors", [](int row) { return row % 3 == 0 ? "5more" : std::to_string(row % 3); }));
  EXPECT_TRUE(doors.schema.inputs[0].categorical);
  EXPECT_THAT(doors.notes, has_note("mixes numbers with texts"));
}

TEST(Schema, PointsOutLikelyMisspellings) {
  const auto notes_with = [](const char* odd) {
    return make_problem(table_with("c", [&](int row) { return row == 0 ? odd : "red"; })).notes;
  };
  EXPECT_THAT(notes_with("Red"), has_note("'Red' and 'red' count as different"));
  EXPECT_THAT(notes_with("rde"), has_note("'rde' occurs only once"));
}

TEST(Schema, RefusesWhatCannotBeLearned) {
  const auto refusal_of = [](const std::string& text, const SchemaOptions& options = {}) {
    return refusal([&] { prepare(make_problem(parse(text), options), {}, 0); });
  };
  EXPECT_THAT(refusal_of("y\n1\n2\n"), HasSubstr("is left as an input"));
  EXPECT_THAT(refusal_of("x,y\n1,a\n2,a\n"), HasSubstr("the target is 'a' in every row"));
  EXPECT_THAT(refusal_of("x,y\n1,\n2,\n"), HasSubstr("no row has a value for the target"));
  EXPECT_THAT(refusal_of("x,y\n1,a\n1,b\n"), HasSubstr("every input is constant"));
  SchemaOptions regress;
  regress.task = Task::kRegress;
  EXPECT_THAT(refusal_of("x,y\n1,a\n2,b\n", regress), HasSubstr("pass --task classify"));

  std::string many = "c,y\n";
  for (int row = 0; row < 3003; ++row) many += fmt::format("k{},{}\n", row / 3, row % 2);
  EXPECT_THAT(refusal_of(many), HasSubstr("1000 categories at most"));
}

TEST(Holdout, SplitsAreStratifiedAndKeepGroupsWhole) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    Rows rows;
    std::vector<std::size_t> labels;
    for (std::size_t row = 0, count = 30 + random() % 200; row < count; ++row) {
      rows.push_back(row);
      labels.push_back(random() % 3 * (random() % 4));
    }
    const double fraction = static_cast<double>(1 + random() % 9) / 10;
    const RowSplit stratified = hold_out_stratified(rows, labels, fraction, seed);
    const RowSplit grouped = hold_out_groups(rows, labels, fraction, seed);
    for (const RowSplit& split : {stratified, grouped, hold_out_last(rows, fraction)}) {
      Rows merged;
      std::ranges::merge(split.training, split.held_out, std::back_inserter(merged));
      ASSERT_EQ(merged, rows) << seed;
      ASSERT_FALSE(split.training.empty() || split.held_out.empty()) << seed;
    }
    for (const std::size_t label : std::set(labels.begin(), labels.end())) {
      const auto has_label = [&](std::size_t row) { return labels[row] == label; };
      const auto size = std::ranges::count(labels, label);
      const auto held = std::ranges::count_if(stratified.held_out, has_label);
      ASSERT_NEAR(held, size * fraction, 1) << seed;
      ASSERT_LT(held, size) << seed;
      ASSERT_THAT(std::ranges::count_if(grouped.held_out, has_label), testing::AnyOf(0, size))
          << seed;
    }
  }
}

TEST(Prepare, DependsOnTheSeedAlone) {
  const Problem problem = make_problem(load_table("spirals"));
  const auto held_out = [&](std::uint64_t seed) {
    return prepare(problem, {}, seed).validation.samples.inputs;
  };
  EXPECT_EQ(held_out(1).rows(), 29);
  EXPECT_TRUE(held_out(1) == held_out(1));
  EXPECT_FALSE(held_out(1) == held_out(2));
  EXPECT_TRUE(prepare(problem, {.holdout_fraction = 0}, 1).validation.empty());
  EXPECT_THAT(refusal([&] { prepare(problem, {.holdout_fraction = 1}, 1); }), HasSubstr("below 1"));
}

TEST(Prepare, LearnsTheEncodingFromTrainingRowsOnly) {
  const Problem problem = make_problem(parse("x,c,y\n0,p,1.5\n4,q,2.5\n2,p,3.5\n90,r,70\n"));
  const Prepared prepared =
      prepare(problem, {.holdout_fraction = 0.25, .holdout = Holdout::kLast}, 0);
  EXPECT_EQ(prepared.encoding.inputs[0].map, (AffineMap{2, 2}));
  EXPECT_THAT(prepared.encoding.inputs[1].categories, ElementsAre("p", "q"));
  EXPECT_EQ(prepared.encoding.targets[0].map, (AffineMap{2.5, 1}));
  EXPECT_THAT(prepared.validation.answers.values, ElementsAre(70));
  EXPECT_THAT(prepared.notes, has_note("validation rows: values outside the training range: 1"));
}

TEST(Prepare, HoldsOutWholeGroupsWithoutUsingThemAsAnInput) {
  SchemaOptions options;
  options.group = "speaker";
  const Problem problem = make_problem(table_with("speaker", formatted("s{}", 1, 4)), options);
  const Prepared prepared = prepare(problem, {}, 3);
  EXPECT_EQ(prepared.encoding.input_count(), 1U);
  EXPECT_EQ(prepared.validation.samples.rows(), 10);
}

TEST(Prepare, UsesGivenPartsAndLeavesOutRowsWithoutATarget) {
  const ScratchFolder folder;
  DataOptions options;
  options.data = folder.write("my data.csv", "x,y\n1,a\n2,b\n3,?\n4,b\n");
  options.validation = folder.write("validation.tsv", "y\tx\na\t2\n");
  options.test = folder.write("test.csv", "x,y\n1,b\n2,\n3,a\n");
  const Problem problem = load_problem(options);
  const Prepared prepared = prepare(problem, {}, 0);
  EXPECT_THAT(prepared.training.answers.classes, ElementsAre(0, 1, 1));
  EXPECT_THAT(prepared.validation.answers.classes, ElementsAre(0));
  EXPECT_THAT(prepared.test.answers.classes, ElementsAre(1, 0));
  EXPECT_THAT(problem.notes, has_note("my data.csv: rows left out for lack of a target: 1"));
  EXPECT_THAT(prepared.notes, has_note("test.csv: rows left out for lack of a target: 1"));

  options.test = folder.write("test.csv", "x\n1\n");
  EXPECT_THAT(refusal([&] { prepare(load_problem(options), {}, 0); }), HasSubstr("the target 'y'"));
}

constexpr const char* kProben1 =
    "bool_in=1\nreal_in=1\nbool_out=0\nreal_out=1\ntraining_examples=3\nvalidation_examples=1\n"
    "test_examples=2\n0 1 0.1\n1 2 0.2\n0 3 0.3\n1 4 4\n0 5 5\n1 6 6\n";

TEST(Prepare, FollowsTheSplitOfAProben1File) {
  const Prepared prepared = prepare(make_problem(parse(kProben1)), {}, 0);
  EXPECT_EQ(prepared.training.samples.rows(), 3);
  EXPECT_THAT(prepared.validation.answers.values, ElementsAre(4));
  EXPECT_THAT(prepared.test.answers.values, ElementsAre(5, 6));
}

TEST(Prepare, DamagedFilesAreRefusedOrGiveSoundSamples) {
  const std::vector<std::string> originals = {
      "Title\nx;y;kind\n1,5;-2;\"a\"\n0,25;;b\n3;4;a\n7;1;b\n", "# a,b\n1,2.5\n3,4\n5,1e9\n",
      "4 2 1\n0 0\n0\n0 1\n1\n1 0\n1\n1 1\n0\n", kProben1};
  constexpr std::string_view kBytes = "0159.,;\t \n\r\"#-e?a\xC3";
  int accepted = 0;
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    std::string text = originals[seed % originals.size()];
    for (unsigned edit = 0; edit <= seed % 5; ++edit) {
      const std::size_t at = random() % text.size();
      const std::size_t removed = random() % 3;
      text.replace(at, removed, 1, kBytes[random() % kBytes.size()]);
    }
    const std::string outcome = refusal([&] {
      const Samples samples = prepare(make_problem(parse(text)), {}, seed).training.samples;
      EXPECT_TRUE((samples.inputs.array().abs() <= 1).all()) << text;
      EXPECT_TRUE((samples.targets.array().abs() <= 1).all()) << text;
      ++accepted;
    });
    EXPECT_THAT(outcome, testing::AnyOf("accepted", testing::StartsWith("t.csv"))) << text;
  }
  EXPECT_GT(accepted, 100);
}

TEST(Prepare, TakesThePublicDataSetsAsTheyAre) {
  CASCORE_REQUIRE_DATA_SETS();
  const std::vector<std::tuple<const char*, Task, Eigen::Index, std::size_t>> sets = {
      {"satimage/train.csv", Task::kClassify, 4435, 6},
      {"optdigits/train.csv", Task::kClassify, 3823, 10},
      {"pendigits/train.csv", Task::kClassify, 7494, 10},
      {"head-injury-impact/data.csv", Task::kClassify, 11022, 1},
      {"splice/data.csv", Task::kClassify, 3190, 3},
      {"dna/train.csv", Task::kClassify, 2000, 3},
      {"peterson-barney/data.csv", Task::kClassify, 1520, 10},
      {"vowel/train.csv", Task::kClassify, 528, 11},
      {"sonar/train.csv", Task::kClassify, 104, 1},
      {"fann/thyroid.train", Task::kClassify, 3600, 3},
      {"fann/building.train", Task::kRegress, 2104, 3},
      {"fann/pumadyn-32fm.train", Task::kRegress, 512, 1},
      {"proben1/card1.dt", Task::kClassify, 345, 1},
      {"proben1/flare1.dt", Task::kRegress, 533, 3},
  };
  for (const auto& [name, task, rows, outputs] : sets) {
    const Problem problem = make_problem(load_table(data_set(name)));
    EXPECT_EQ(problem.schema.inputs.size() + problem.schema.targets.size(),
              problem.data.columns.size())
        << name;
    const Prepared prepared = prepare(problem, {.holdout_fraction = 0}, 0);
    EXPECT_EQ(prepared.encoding.task, task) << name;
    EXPECT_EQ(prepared.training.samples.rows(), rows) << name;
    EXPECT_EQ(prepared.encoding.output_count(), outputs) << name;
    const auto error =
        prepared.encoding.error(prepared.training.samples.targets, prepared.training.answers);
    EXPECT_NEAR(error.value_or(1), 0, 1e-6) << name;
  }
}

}  // namespace
}  // namespace cascore
