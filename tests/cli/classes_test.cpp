// What a run says about its classes: the baseline, recall, advice, --balance and probabilities.

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using Json = nlohmann::json;
using Row = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::vector<Row> rows_of(const std::string& csv) {
  std::vector<Row> rows;
  for (const std::string& line : lines_of(csv)) {
    std::istringstream cells(line);
    Row& row = rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) row.push_back(cell);
  }
  return rows;
}

class Classes : public CommandLine {
 protected:
  /// Two inputs of deviation 1. The classes take their shares of each hundred rows, and each lies
  /// `apart` from the one before it.
  void write_classes(const std::string& name, int rows, const std::vector<int>& shares,
                     double apart, const std::string& prefix = "kind") {
    std::normal_distribution<double> noise;
    std::ostringstream text;
    text << "u,v,y\n";
    for (int row = 0; row < rows; ++row) {
      int label = 0;
      for (int place = row % 100; place >= shares.at(label); ++label) place -= shares[label];
      text << noise(random_) + apart * label << ',';
      text << noise(random_) << ',' << prefix << label << '\n';
    }
    write(name, text.str());
  }

  void write_rare_class() {
    write_classes("train.csv", 1000, {97, 3}, 1.5);
    write_classes("test.csv", 10000, {97, 3}, 1.5);
  }

  /// Over ten bins of the probability of kind1, the mean gap between it and that class's share.
  double calibration_error(const std::string& model) {
    const std::vector<Row> answers =
        rows_of(cascore("predict " + model + " test.csv --probabilities").out);
    const std::vector<Row> truth = rows_of(read("test.csv"));
    EXPECT_EQ(answers.size(), truth.size());
    std::map<int, double> gaps;
    for (std::size_t row = 1; row < answers.size(); ++row) {
      const double probability = std::stod(answers[row].at(2));
      gaps[static_cast<int>(10 * probability)] += probability - (truth[row][2] == "kind1" ? 1 : 0);
    }
    double error = 0;
    for (const auto& [bin, gap] : gaps) error += std::abs(gap);
    return error / static_cast<double>(answers.size() - 1);
  }

 private:
  std::mt19937 random_{5};
};

TEST_F(Classes, BaselineAndRecallAreThoseOfTheTestRows) {
  write_classes("train.csv", 300, {20, 50, 30}, 2);
  write_classes("test.csv", 200, {60, 40}, 2);
  const Json result = run("train train.csv --test test.csv --model net.json");
  EXPECT_DOUBLE_EQ(result["baseline_error"], 0.6);
  EXPECT_EQ(result["beats_guessing"], true);

  const std::vector<Row> answers = rows_of(cascore("predict net.json test.csv").out);
  const std::vector<Row> truth = rows_of(read("test.csv"));
  std::map<std::string, double> found;
  for (std::size_t row = 1; row < truth.size(); ++row) {
    found[truth[row][2]] += answers.at(row)[0] == truth[row][2] ? 1 : 0;
  }
  EXPECT_EQ(result["recall"],
            (Json{{"kind0", found["kind0"] / 120}, {"kind1", found["kind1"] / 80}}));
  EXPECT_THAT(cascore("train train.csv --test test.csv").out,
              AllOf(HasSubstr("baseline   test 60.00%"), HasSubstr("recall     'kind0' "),
                    Not(HasSubstr("no better"))));

  const Json validated = run("train train.csv");
  EXPECT_NEAR(validated["baseline_error"], 0.5, 0.02);
  EXPECT_EQ(validated["recall"].size(), 3);
  const Json fitted = run("train parity3");
  EXPECT_TRUE(fitted.at("baseline_error").is_null() && fitted.at("recall").is_null());
}

TEST_F(Classes, ARegressionsBaselineIsTheTrainingMean) {
  write("train.csv", "x,y\n1,10.5\n2.5,20.5\n3,30.5\n4.5,40.5\n");
  write("test.csv", "x,y\n2,22.5\n3.5,29.5\n");
  const Json result = run("train train.csv --test test.csv --goal fit");
  EXPECT_NEAR(result["baseline_error"], std::sqrt((9.0 + 16) / 2), 1e-5);
  EXPECT_FALSE(result.contains("recall"));
  expect_refusal("train train.csv --balance", {"--balance", "regression"});
}

TEST_F(Classes, WeightsAreCountedByTrainAndByStream) {
  const Json result = run("train parity4 --model net.json");
  const int hidden = result["hidden"];
  ASSERT_GT(hidden, 0);
  // Each neuron, and then the output, sees the bias, the inputs and all neurons before it.
  EXPECT_EQ(result["weights"], (hidden + 1) * 5 + hidden * (hidden + 1) / 2);
  EXPECT_EQ(run("stream net.json parity4")["weights"], result["weights"]);
}

TEST_F(Classes, LabelsWithoutASignalAreNoBetterThanGuessing) {
  write_classes("train.csv", 800, {50, 50}, 0);
  write_classes("test.csv", 800, {50, 50}, 0);
  const Finished finished = cascore("train train.csv --test test.csv --report r.html");
  EXPECT_THAT(finished.out, HasSubstr("no better than guessing"));
  EXPECT_THAT(finished.err, Not(HasSubstr("--")));
  EXPECT_THAT(read("r.html"), HasSubstr("no better than guessing"));
  EXPECT_THAT(cascore("train train.csv --test test.csv --runs 2").out,
              AllOf(HasSubstr("2 of 2 nets are no better than guessing"), HasSubstr("recall")));
}

TEST_F(Classes, ACountIsToldToRegressAndCodesAreNot) {
  write_classes("count.csv", 300, std::vector(10, 10), 0.7, "");
  EXPECT_THAT(cascore("train count.csv").err,
              AllOf(HasSubstr("--task regress"), Not(HasSubstr("--goal fit"))));
  write_classes("codes.csv", 1000, std::vector(10, 10), 0, "");
  EXPECT_THAT(cascore("train codes.csv").err, Not(HasSubstr("--task regress")));
}

TEST_F(Classes, ARareClassIsToldToBalanceWhichFindsMostOfIt) {
  write_rare_class();
  const std::string train = "train train.csv --test test.csv ";
  const Json plain = run(train);
  EXPECT_LT(plain["recall"]["kind1"], 0.3);
  EXPECT_THAT(plain["notes"].dump(), AllOf(HasSubstr("no better than guessing"),
                                           HasSubstr("--balance"), Not(HasSubstr("--goal fit"))));
  const std::string balance = train + "--balance --model net.json --engine ";
  for (const std::string engine : {"float", "fixed", "tlm", "analog"}) {
    const Json result = run(balance + engine);
    const double rare = result["recall"]["kind1"];
    const double common = result["recall"]["kind0"];
    EXPECT_GT(std::min(rare, common), 0.6) << engine;
    EXPECT_NEAR(result["test_error"], 0.03 * (1 - rare) + 0.97 * (1 - common), 1e-9);
    EXPECT_EQ(result["problem"], plain["problem"]);
    EXPECT_THAT(result["notes"].dump(), Not(testing::ContainsRegex("guessing|--goal|--balance")));
    EXPECT_EQ(Json::parse(read("net.json"))["origin"]["settings"]["balance"], "yes");
  }
}

TEST_F(Classes, BalanceIsLearningFromRepeatedRows) {
  const std::string common = "1,a\n2,a\n0.25,a\n-0.5,a\n3,a\n1.5,a\n";
  write("few.csv", "x,y\n" + common + "0.5,b\n-1.5,b\n");
  write("many.csv", "x,y\n" + common + "0.5,b\n0.5,b\n0.5,b\n-1.5,b\n-1.5,b\n-1.5,b\n");
  const std::string options = " --set scaling=none --max-hidden 3 --set round_epochs=4";
  const Json balanced = run("verify few.csv --validation few.csv --balance" + options);
  const Json repeated = run("train many.csv --validation many.csv" + options);
  for (const char* key : {"weights_hash", "epochs", "cycles"}) {
    EXPECT_EQ(balanced[key], repeated[key]) << key;
  }
  EXPECT_EQ(balanced["problem"]["train_rows"], 8);
}

TEST_F(Classes, BalanceStaysWithinTheChipAndWithinEightTimesTheRows) {
  write_rare_class();
  for (const std::string chip : {"--chip tiny", "--set max_rows=1200"}) {
    const Json result = run("train train.csv --test test.csv --balance " + chip);
    EXPECT_THAT(result["notes"].dump(), HasSubstr("--balance has room for"));
    EXPECT_GT(result["recall"]["kind1"], 0.6);
  }
  std::vector<int> shares(20, 1);
  shares[0] = 81;
  write_classes("many.csv", 200, shares, 1);
  EXPECT_THAT(run("train many.csv --balance --goal fit --max-hidden 0")["notes"].dump(),
              HasSubstr("room for 80 rows of each class"));
}

TEST_F(Classes, BalanceSurvivesACheckpointAndCanBeSwept) {
  write_rare_class();
  const std::string train = "train train.csv --balance --max-hidden 3";
  const Json whole = run(train);
  run(train + " --checkpoint run --checkpoint-at 1");
  const Json resumed = run("train train.csv --resume run");
  EXPECT_EQ(resumed["weights_hash"], whole["weights_hash"]);
  EXPECT_EQ(resumed["epochs"], whole["epochs"]);
  const std::vector<Json> points =
      runs("sweep train.csv --vary balance=no,yes --max-hidden 3 --runs 1");
  EXPECT_NE(points.at(0)["weights_hash"], whole["weights_hash"]);
  EXPECT_EQ(points.at(1)["weights_hash"], whole["weights_hash"]);
}

TEST_F(Classes, ProbabilitiesSumToOneAndAgreeWithTheAnswer) {
  for (const std::vector<int>& shares : {std::vector{70, 30}, {20, 50, 30}}) {
    write_classes("train.csv", 300, shares, 1.5);
    run("train train.csv --model net.json");
    const Finished finished = cascore("predict net.json train.csv --probabilities");
    EXPECT_THAT(finished.err, Not(HasSubstr("not calibrated")));
    EXPECT_EQ(cascore("predict net.json - --probabilities --engine tlm <train.csv").out,
              finished.out);
    const std::vector<Row> rows = rows_of(finished.out);
    ASSERT_EQ(rows.at(0).size(), 1 + shares.size());
    for (std::size_t row = 1; row < rows.size(); ++row) {
      std::map<double, std::string> by_probability;
      double sum = 0;
      for (std::size_t column = 1; column < rows[0].size(); ++column) {
        sum += std::stod(rows[row].at(column));
        by_probability.emplace(std::stod(rows[row][column]), rows[0][column]);
      }
      ASSERT_NEAR(sum, 1, 1e-6);
      ASSERT_EQ(by_probability.rbegin()->second, "p_" + rows[row][0]);
    }
  }
}

TEST_F(Classes, ProbabilitiesAreCalibratedAlsoWithBalance) {
  write_classes("train.csv", 3000, {80, 20}, 1.2);
  write_classes("test.csv", 6000, {80, 20}, 1.2);
  for (const std::string options :
       {"--set descent=pool", "--set descent=pool --balance", "", "--balance"}) {
    run("train train.csv --max-hidden 2 --model net.json " + options);
    Json model = Json::parse(read("net.json"));
    model.erase("calibration");
    write("bare.json", model.dump());
    EXPECT_LT(calibration_error("net.json"), 0.035) << options;
    EXPECT_GT(calibration_error("bare.json"), 0.05) << options;
  }
  EXPECT_THAT(cascore("predict net.json test.csv --probabilities").err, HasSubstr("--balance"));
}

TEST_F(Classes, CalibrationIsKeptByAStreamAndMissedAloud) {
  write_classes("train.csv", 200, {70, 30}, 1.5);
  run("train train.csv --balance --model net.json");
  run("stream net.json train.csv --model adapted.json");
  Json model = Json::parse(read("net.json"));
  EXPECT_EQ(Json::parse(read("adapted.json")).at("calibration"), model.at("calibration"));
  model["calibration"]["offsets"].push_back(0);
  write("damaged.json", model.dump());
  expect_refusal("predict damaged.json train.csv", {"calibration.offsets"});

  run("train parity3 --model fit.json");
  const Finished finished = cascore("predict fit.json parity3 --probabilities");
  EXPECT_THAT(finished.err, HasSubstr("not calibrated"));
  EXPECT_EQ(lines_of(finished.out).size(), 9);
  write_table("amounts.csv", 50, 2);
  run("train amounts.csv --model amounts.json");
  expect_refusal("predict amounts.json amounts.csv --probabilities", {"regression"});
}

}  // namespace
}  // namespace cascore
