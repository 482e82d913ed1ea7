#include <nlohmann/json.hpp>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

class Analog : public CommandLine {
 protected:
  double mean_train_error(const std::string& arguments) {
    double total = 0;
    const auto all = runs("train spirals --engine analog --runs 10 " + arguments);
    for (const auto& each : all) total += each.at("train_error").get<double>();
    return total / static_cast<double>(all.size());
  }

  const std::vector<std::string> imperfections_{"mismatch",      "offset", "neuron_mismatch",
                                                "neuron_offset", "noise",  "converter_bits"};

  /// The options for a die that has no imperfection but this one.
  [[nodiscard]] std::string only(const std::string& kept) const {
    std::string options = " --engine analog";
    for (const std::string& key : imperfections_) {
      if (key != kept) options += " --set " + key + "=0";
    }
    return options;
  }
};

TEST_F(Analog, APerfectDieIsTheDigitalChipAtTheSameWidths) {
  write_table("table.csv", 120, 3);
  for (const std::string job : {"train spirals", "train table.csv", "train cross --algo cc",
                                "train table.csv --set descent=whole_net"}) {
    const auto digital = run(job + " --engine fixed --set forward_weight_bits=7");
    const auto analog = run(job + only(""));
    for (const char* key : {"weights_hash", "train_error", "validation_error", "epochs"}) {
      EXPECT_EQ(analog.at(key), digital.at(key)) << job << ": " << key;
    }
  }
}

TEST_F(Analog, EachImperfectionChangesWhatIsLearned) {
  const auto perfect = run("train parity4" + only("")).at("weights_hash");
  for (const std::string& key : imperfections_) {
    EXPECT_NE(run("train parity4" + only(key)).at("weights_hash"), perfect) << key;
  }
}

TEST_F(Analog, EachImperfectionChangesWhatAWholeNetLearns) {
  write_table("table.csv", 120, 3);
  for (const std::string unit : {"relu", "tanh"}) {
    const std::string train =
        "train table.csv --set descent=whole_net --max-hidden 8 --set unit=" + unit;
    const auto perfect = run(train + only("")).at("weights_hash");
    for (const std::string& key : imperfections_) {
      EXPECT_NE(run(train + only(key)).at("weights_hash"), perfect) << unit << ' ' << key;
    }
  }
}

TEST_F(Analog, AWholeNetMakesUpForItsOwnDieAlone) {
  write_rows("table.csv", "a,b,y", 400, [](int row) {
    const double a = row % 20 / 10.0 - 1;
    const double b = row * 7 % 23 / 11.0 - 1;
    return std::vector{a, b, a * a + b};
  });
  const std::string train =
      "train table.csv --test table.csv --set descent=whole_net --engine analog "
      "--set noise=0 --set die=3";
  const double on_die = run(train + " --model net.json").at("test_error");
  EXPECT_GT(run(train + " --set learning=downloaded").at("test_error"), 2 * on_die);

  const auto predicted = [&](const std::string& options) {
    const std::string notes = cascore("predict net.json table.csv" + options).err;
    const std::string words = "an RMSE of ";
    return std::stod(notes.substr(notes.rfind(words) + words.size()));
  };
  EXPECT_NEAR(predicted(""), on_die, 1e-4);
  EXPECT_GT(predicted(" --set die=4"), 2 * on_die);
  run("stream net.json table.csv --set die=4 --model adapted.json");
  ASSERT_EQ(shell("mv adapted.json net.json").status, 0);
  EXPECT_LT(predicted(""), predicted(" --set die=3"));
}

TEST_F(Analog, TheDieSeedDecidesTheDevices) {
  const auto hash_on = [&](const std::string& die) {
    return run("train parity4 --engine analog --set die=" + die).at("weights_hash");
  };
  EXPECT_EQ(hash_on("5"), hash_on("5"));
  EXPECT_NE(hash_on("5"), hash_on("6"));
}

TEST_F(Analog, LearningOnTheDieMakesUpForItsErrorsAndDownloadingDoesNot) {
  EXPECT_LE(mean_train_error(""), 0.02);
  EXPECT_GE(mean_train_error("--set learning=downloaded"), 0.15);
}

TEST_F(Analog, ASavedModelWorksOnItsOwnDieAlone) {
  run("train spirals --engine analog --set noise=0 --set die=3 --model net.json");
  const std::string predict = "predict net.json spirals --engine analog --set noise=0 --set die=";
  EXPECT_EQ(cascore("predict net.json spirals").out, cascore(predict + "3").out);
  EXPECT_THAT(cascore(predict + "3").err, testing::HasSubstr("have 0.00% misclassified"));
  EXPECT_THAT(cascore(predict + "4").err, testing::ContainsRegex("have [1-9][0-9][.][0-9]+% mis"));
}

TEST_F(Analog, TheFrozenNetOfAStreamIsOnTheDieToo) {
  write_table("table.csv", 100, 2);
  write_table("later.csv", 60, 2);
  for (const std::string rule : {" --set descent=pool", " --set descent=whole_net"}) {
    run("train table.csv --engine analog --set noise=0 --max-hidden 4 --model net.json" + rule);
    const auto unlearned = run("stream net.json later.csv --label-delay 60" + rule);
    EXPECT_EQ(unlearned["frozen_error"], unlearned["stream_error"]) << rule;
  }
}

TEST_F(Analog, AModelThatLeavesItsDieSaysSo) {
  run("train parity2 --engine analog --model net.json");
  run("train parity2 --engine analog --set learning=downloaded --model plain.json");
  const auto says_so = testing::HasSubstr("one analog die");
  EXPECT_THAT(cascore("export net.json --format c").err, says_so);
  EXPECT_THAT(cascore("predict net.json parity2 --engine fixed").err, says_so);
  EXPECT_THAT(cascore("predict net.json parity2").err, testing::Not(says_so));
  EXPECT_THAT(cascore("export plain.json --format c").err, testing::Not(says_so));
}

TEST_F(Analog, WhatADieCannotDoIsRefused) {
  run("train parity2 --model source.json");
  expect_refusal("train parity2 --engine analog --source source.json", {"no circuits for sources"});
  expect_refusal("train parity2 --set mismatch=0.1", {"mismatch", "--engine analog"});
}

}  // namespace
}  // namespace cascore
