#include "app/experiment/study.h"

#include <algorithm>

#include "app/experiment/data_set.h"
#include "tests/data/tables.h"
#include "tests/support/files.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Experiment experiment_from(const ScratchFolder& folder, const std::string& text) {
  return load_experiment(folder.write("e.toml", text));
}

/// The conditions of the first target.
std::vector<ConditionResult> results_of(const Experiment& experiment, const StudyOptions& options) {
  return summarise(experiment, run_study(experiment, options)).at(0).conditions;
}

StudyOptions with_runs(int runs) {
  StudyOptions options;
  options.runs = runs;
  return options;
}

double mean(const std::optional<Estimate>& estimate) {
  return estimate.value_or(Estimate{std::nan(""), {}}).mean;
}

TEST(Published, CascadeCorrelationSolvesTheSpirals) {
  Experiment spirals = load_experiment("spirals");
  spirals.conditions.resize(1);
  const ConditionResult cc = results_of(spirals, with_runs(100)).at(0);
  EXPECT_EQ(cc.solved, 100);
  EXPECT_LE(mean(cc.hidden), 15.7);
  EXPECT_LE(mean(cc.epochs), 1800);
}

TEST(Published, TheCrossIsLearnedInTheOrderOfTheTutorial) {
  const std::vector<ConditionResult> results = results_of(load_experiment("cross"), with_runs(50));
  std::map<std::string, Observations> groups;
  for (const ConditionResult& result : results) {
    EXPECT_EQ(result.solved, 50) << result.name;
    groups[result.published].push_back(mean(result.epochs));
  }
  Observations epochs;
  for (const auto& [name, group] : groups) epochs.push_back(mean(estimate_mean(group)));
  ASSERT_EQ(epochs.size(), 5);
  EXPECT_TRUE(std::ranges::is_sorted(epochs)) << testing::PrintToString(epochs);
  EXPECT_LE(epochs[1], epochs[4] / 5);
  EXPECT_GT(std::ranges::find(results, "both bars", &ConditionResult::name)->exactly_the_sources,
            25);
}

TEST(Published, SpliceJunctionsAreLearnedWithTheirRules) {
  CASCORE_REQUIRE_DATA_SETS();
  StudyOptions options = with_runs(1);
  options.data_folder = data_set("");
  options.set = {{"max_hidden", "2"}};
  const ConditionResult with_rules = results_of(load_experiment("splice"), options).at(1);
  EXPECT_LT(mean(with_rules.test_error), 0.12);
}

TEST(Study, EveryBuiltInExperimentIsAValidFile) {
  for (const BuiltinExperiment& builtin : builtin_experiments()) {
    EXPECT_GE(load_experiment(std::string(builtin.name)).conditions.size(), 2) << builtin.name;
  }
}

TEST(Study, RulesAndNestedSourcesAreRecruitedWhateverTheJobs) {
  const ScratchFolder folder;
  std::ignore = folder.write("down.rules", "down: -0.2 < x < 0.2 and -0.8 < y < 0.8");
  const Experiment experiment = experiment_from(folder, R"(
    target = "cross"
    [sources]
    across = { rules = "across: -0.8 < x < 0.8 and -0.2 < y < 0.2" }
    down = { file = "down.rules" }
    whole = { data = "cross", sources = ["across", "down"] }
    [conditions]
    rules = ["across", "down"]
    nested = ["whole"]
  )");
  StudyOptions options = with_runs(20);
  const std::vector<Trial> alone = run_study(experiment, options);
  options.jobs = 2;
  const std::vector<Trial> shared = run_study(experiment, options);
  ASSERT_EQ(alone.size(), 40);
  for (std::size_t run = 0; run < alone.size(); ++run) {
    EXPECT_EQ(alone[run].epochs, shared.at(run).epochs);
    EXPECT_EQ(alone[run].test_error, shared.at(run).test_error);
  }
  // Single runs depend on how the CPU rounds.
  const auto runs_that_recruit = [&](const auto& names) {
    return std::ranges::count_if(alone, testing::Matches(names), &Trial::recruited);
  };
  EXPECT_GE(runs_that_recruit(testing::UnorderedElementsAre("across", "down")), 17);
  EXPECT_GE(runs_that_recruit(ElementsAre("whole")), 17);
  // A source that already solves the task is all that it takes.
  EXPECT_LT(mean(summarise(experiment, alone).at(0).conditions.at(1).hidden), 1.2);
  EXPECT_THAT(trials_csv(alone), HasSubstr("\ncross,nested,3,1,"));
  EXPECT_THAT(results_text(summarise(experiment, alone)), HasSubstr("Holm"));
}

TEST(Study, BackpropLearnsAndRepeats) {
  const ScratchFolder folder;
  const Experiment experiment = experiment_from(folder, R"(
    target = "circle:radius=0.8"
    conditions.fixed.backprop = { hidden = 10, rate = 0.1, max_epochs = 200, patience = 200 }
  )");
  const Trial trial = run_study(experiment, with_runs(1)).at(0);
  EXPECT_EQ(trial.epochs, 200);
  EXPECT_LT(trial.test_error.value_or(1), 0.1);
  EXPECT_EQ(trial.test_error, run_study(experiment, with_runs(1)).at(0).test_error);
}

TEST(Study, RowsAreFilteredAndWholeGroupsAreTested) {
  const ScratchFolder folder;
  std::string table = "who,kind,x,class\n";
  for (int row = 0; row < 80; ++row) {
    table += std::to_string(row % 8) + (row % 8 < 4 ? ",a," : ",b,") + std::to_string(row % 7) +
             (row % 3 == 0 ? ",p\n" : ",q\n");
  }
  std::ignore = folder.write("t.csv", table);
  const Experiment experiment = experiment_from(folder, R"(
    target = { data = "t.csv", where.kind = "b", group = "who", test_fraction = 0.25 }
    conditions.plain = []
  )");
  const Problem problem = DataSet(experiment.targets[0].rows, experiment.folder).problem_for(1);
  const Table test = problem.test.value_or(problem.data);
  ASSERT_EQ(problem.data.rows(), 30);
  ASSERT_EQ(test.rows(), 10);
  for (const std::size_t row : problem.data.all_rows()) {
    EXPECT_EQ(problem.data.columns[1].label(row), "b");
    EXPECT_NE(problem.data.columns[0].label(row), test.columns[0].label(0));
  }
}

TEST(Study, NaCanBeALabel) {
  const ScratchFolder folder;
  std::ignore = folder.write("t.csv", "x,area\n1,EU\n2,NA\n3,SA\n");
  const Experiment experiment = experiment_from(folder, R"(
    target = { data = "t.csv", na = "label" }
    conditions.plain = []
  )");
  const Problem problem = DataSet(experiment.targets[0].rows, experiment.folder).problem_for(1);
  EXPECT_EQ(problem.data.columns[1].label(1), "NA");
}

TEST(Study, MistakesAreNamedWithTheirPlace) {
  const ScratchFolder folder;
  const std::string start = "target = 'cross'\nconditions.a = []\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "nothing to learn"},
      {"target = 'cross'", "there is no condition"},
      {"target = “cross”", "line 1, column 10: this is not TOML"},
      {start + "rnus = 3", "line 3, column 1: there is no key 'rnus'"},
      {start + "runs = 0", "runs must be a whole number"},
      {start + "set.pool = 'many'", "line 3, column 12: pool is 'many'"},
      {start + "conditions.b = ['s']", "line 3, column 17: there is no source 's'"},
      {start + "sources.s = 'bar:wide=2'", "line 3, column 13: shape"},
      {start + "sources.s = { data = 'bar', sources = ['s'] }", "no earlier source 's'"},
      {start + "sources.s = 'absent.csv'", "source 's': cannot find"},
      {start + "sources.s.rules = 'r: z > 0'\nconditions.b = ['s']", "no input column 'z'"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal([&] { run_study(experiment_from(folder, mistake.first), with_runs(1)); }),
                HasSubstr(mistake.second));
  }
}

}  // namespace
}  // namespace cascore
