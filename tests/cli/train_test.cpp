// What `train` and `verify` learn and report.

#include <nlohmann/json.hpp>
#include <set>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

double mean_of(const std::vector<Json>& runs, const std::string& key) {
  double sum = 0;
  for (const Json& run : runs) sum += run.at(key).get<double>();
  return sum / static_cast<double>(runs.size());
}

std::string satimage() {
  return "'" + data_set("satimage/train.csv") + "' --test '" + data_set("satimage/test.csv") + "'";
}

class Train : public CommandLine {
 protected:
  void expect_engines_agree(const std::string& problem) {
    const Json fixed = run("train " + problem + " --engine fixed");
    const Json tlm = run("train " + problem + " --engine tlm");
    const Json rtl = run("verify " + problem);
    EXPECT_GT(fixed.at("hidden"), 0);
    for (const char* key : {"weights_hash", "stop", "hidden", "recruits", "epochs", "train_error",
                            "validation_error", "test_error"}) {
      EXPECT_EQ(tlm.at(key), fixed.at(key)) << key;
      EXPECT_EQ(rtl.at(key), fixed.at(key)) << key;
    }
    for (const char* key : {"cycles", "macs", "saturations"})
      EXPECT_EQ(tlm.at(key), rtl.at(key)) << key;
    EXPECT_EQ(rtl.at("mismatches"), 0);
    EXPECT_GT(rtl.at("matched"), rtl.at("epochs"));
  }
};

TEST_F(Train, JsonHasTheKeysOfItsEngine) {
  for (const std::string engine : {"float", "fixed", "tlm", "rtl"}) {
    const Json result = run("train parity2 --seed 5 --engine " + engine);
    for (const char* key : {"stop", "epochs", "train_error", "weights_hash", "seconds"}) {
      EXPECT_FALSE(result.at(key).is_null()) << key;
    }
    for (const char* key : {"cycles", "macs", "saturations"}) {
      EXPECT_EQ(result.contains(key), engine == "tlm" || engine == "rtl") << key;
    }
    EXPECT_EQ(result.at("seed"), 5);
    EXPECT_EQ(result.at("settings").at("engine"), engine);
    EXPECT_EQ(result.at("solved"), true);
    EXPECT_EQ(result.at("recruits").size(), result.at("hidden"));
    EXPECT_TRUE(result.at("validation_error").is_null());
    EXPECT_TRUE(result.at("test_error").is_null());
    EXPECT_FALSE(result.contains("matched"));
  }
}

TEST_F(Train, ReportedSettingsRepeatTheRun) {
  write_table("table.csv", 120, 2);
  const Json first = run("train table.csv --max-hidden 3 --set output_progress=0.02");
  std::string options = "--task " + first.at("settings").at("task").get<std::string>();
  for (const auto& [key, value] : first.at("settings").items()) {
    if (key != "task") options += " --set " + key + "=" + value.dump();
  }
  EXPECT_EQ(run("train table.csv " + options).at("weights_hash"), first.at("weights_hash"));
}

TEST_F(Train, SummaryShowsTheTaskTheStopAndTheVerdict) {
  const Finished one = cascore("verify parity3");
  EXPECT_EQ(one.status, 0);
  for (const char* part : {"classify", "solved", "MACs a cycle", "PASS"})
    EXPECT_THAT(one.out, HasSubstr(part));
  EXPECT_THAT(cascore("train parity3 --runs 3").out, HasSubstr("3 of 3 solved"));
}

TEST_F(Train, EnginesAgreeOnSpirals) { expect_engines_agree("spirals"); }

TEST_F(Train, EnginesAgreeOnParity8) { expect_engines_agree("parity8"); }

TEST_F(Train, EnginesAgreeOnARegressionTable) {
  write_table("table.csv", 200, 2);
  write_table("test.csv", 50, 2);
  for (const std::string options :
       {" --set descent=pool", " --set round_epochs=4 --set max_rounds=12"}) {
    expect_engines_agree("table.csv --test test.csv --max-hidden 6 --set latency=17" + options);
    expect_engines_agree("table.csv --max-hidden 2 --set latency=30 --set open_bursts=1" + options);
  }
}

TEST_F(Train, EnginesAgreeOnSatimage) {
  CASCORE_REQUIRE_DATA_SETS();
  expect_engines_agree(satimage() + " --max-hidden 2 --set window=3 --set output_windows=2");
}

TEST_F(Train, EnginesAgreeOnTheWholeNetOfSatimage) {
  CASCORE_REQUIRE_DATA_SETS();
  expect_engines_agree(
      satimage() + " --max-hidden 12 --set round_epochs=1 --set max_rounds=3 --set holdout=0.005");
}

TEST_F(Train, ChipsAgreeAndLanesSaveCycles) {
  std::vector<Json> results;
  for (const std::string chip : {"tiny", "base", "wide"}) {
    results.push_back(run("train spirals --pool 12 --chip " + chip));
    EXPECT_EQ(results.back().at("weights_hash"), results.front().at("weights_hash")) << chip;
  }
  EXPECT_GT(results[0].at("cycles"), results[1].at("cycles"));
  EXPECT_GT(results[1].at("cycles"), results[2].at("cycles"));
}

TEST_F(Train, ResultsDependOnTheSeedAndNotOnJobs) {
  write_table("table.csv", 120, 2);
  const auto timeless = [&](const std::string& options) {
    std::vector<Json> results = runs("train table.csv --max-hidden 3 " + options);
    for (Json& result : results) result.erase("seconds");
    return results;
  };
  const std::vector<Json> serial = timeless("--seed 10 --runs 5 --jobs 1");
  EXPECT_EQ(timeless("--seed 10 --runs 5 --jobs 2"), serial);
  EXPECT_EQ(timeless("--seed 10 --runs 5 --jobs 9"), serial);
  EXPECT_EQ(timeless("--seed 13").at(0), serial.at(3));
  std::set<Json> hashes;
  for (const Json& result : serial) hashes.insert(result.at("weights_hash"));
  EXPECT_EQ(hashes.size(), 5);
}

TEST_F(Train, TargetErrorIsMetInTheUnitsOfTheTarget) {
  write_table("table.csv", 200, 2);
  for (const std::string options :
       {"--goal fit", "--set descent=pool", "--goal fit --engine float"}) {
    const Json result = run("train table.csv --target-error 20 " + options);
    EXPECT_EQ(result.at("stop"), "target_error") << options;
    EXPECT_EQ(result.at("solved"), true) << options;
    EXPECT_LE(result.at("train_error"), 20) << options;
    EXPECT_GT(result.at("train_error"), 15) << options;
  }
  // Whole-net descent looks after each round, so short ones stop it close to the target.
  const Json result = run("train table.csv --target-error 20 --set round_epochs=1");
  EXPECT_EQ(result.at("stop"), "target_error");
  EXPECT_LE(result.at("train_error"), 20);
  EXPECT_GT(result.at("train_error"), 10);
}

TEST_F(Train, SuggestsFitWhenValidationStarvesTheSpirals) {
  EXPECT_THAT(cascore("train spirals --goal generalize").err, HasSubstr("--goal fit"));
}

using Accuracy = CommandLine;

TEST_F(Accuracy, EverySeedSolvesTheSpiralsWithFewNeurons) {
  const std::vector<Json> fixed = runs("train spirals --runs 100 --jobs 1 --engine fixed");
  const std::vector<Json> floats = runs("train spirals --runs 100 --jobs 1 --engine float");
  ASSERT_EQ(fixed.size(), 100);
  for (const Json& result : fixed) EXPECT_EQ(result.at("solved"), true) << result.at("seed");
  EXPECT_EQ(mean_of(fixed, "train_error"), 0);
  EXPECT_LE(mean_of(fixed, "hidden"), 15);
  EXPECT_EQ(mean_of(floats, "train_error"), 0);
  EXPECT_NEAR(mean_of(fixed, "hidden"), mean_of(floats, "hidden"), 1);
}

TEST_F(Accuracy, FixedRegressesAsWellAsFloat) {
  write_table("table.csv", 400, 2);
  write_table("test.csv", 300, 2);
  const std::string command = "train table.csv --test test.csv --runs 30 --jobs 1 --engine ";
  const double floats = mean_of(runs(command + "float"), "test_error");
  EXPECT_LT(floats, 10);  // A constant has an RMSE near 70.
  EXPECT_NEAR(mean_of(runs(command + "fixed"), "test_error"), floats, 0.15 * floats);
}

TEST_F(Accuracy, SatimageIsLearnedWellAndKeepsTheLanesBusy) {
  CASCORE_REQUIRE_DATA_SETS();
  const std::vector<Json> results = runs("train " + satimage() + " --runs 3 --jobs 1");
  ASSERT_EQ(results.size(), 3);
  for (const Json& result : results) {
    EXPECT_LE(result.at("test_error"), 0.125);
    EXPECT_GE(result.at("macs").get<double>() / result.at("cycles").get<double>(), 11);
  }
}

}  // namespace
}  // namespace cascore
