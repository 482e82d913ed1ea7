// `train` with whole-net descent.

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using nlohmann::json;

class WholeNet : public CommandLine {
 protected:
  json train(const std::string& arguments) {
    return run("train --set descent=whole_net " + arguments);
  }

  /// Writes train.csv and test.csv from one source of rows.
  void write_both(const std::string& header, int rows,
                  const std::function<std::vector<double>(int)>& row) {
    write_rows("train.csv", header, rows, row);
    write_rows("test.csv", header, rows, row);
  }

  double uniform() { return std::ldexp(random_(), -31) - 1; }

  /// The mean of a key over five seeds, on a public table.
  double mean_of_five(const std::string& table, const char* key) {
    double sum = 0;
    for (const json& each :
         runs("train --set descent=whole_net --runs 5 --jobs 1 " + data_set(table + "/train.csv") +
              " --test " + data_set(table + "/test.csv"))) {
      sum += each[key].get<double>();
    }
    return sum / 5;
  }

 private:
  std::mt19937 random_{1};
};

TEST_F(WholeNet, ASmoothCurveIsLearnedToHalfAPercentOfItsRange) {
  write_both("x,y", 400, [&](int) {
    const double x = uniform();
    return std::vector{x, 50 * std::sin(3 * x) + 20};
  });
  for (const std::string engine : {"fixed", "float"}) {
    EXPECT_LT(train("train.csv --test test.csv --engine " + engine)["test_error"], 0.5) << engine;
  }
}

TEST_F(WholeNet, ATableThatAPlaneFitsGetsNoNeurons) {
  write_both("a,b,c,y", 800, [&](int) {
    std::vector row{uniform(), uniform(), uniform()};
    row.push_back(3 * row[0] - row[1] + 0.5 * row[2] + 0.1 * uniform());
    return row;
  });
  const json result = train("train.csv --test test.csv");
  EXPECT_EQ(result["hidden"], 0);
  EXPECT_LT(result["test_error"], 1.05 * 0.1 / std::sqrt(3));

  write_rows("few.csv", "a,b,y", 300, [&](int) {
    const double a = uniform();
    const double b = uniform();
    return std::vector{a, b, 2 * a - b + 0.2 * uniform()};
  });
  for (const json& each : runs("train few.csv --set descent=whole_net --runs 8")) {
    EXPECT_EQ(each["hidden"], 0) << each["seed"];
  }
}

TEST_F(WholeNet, AFewLuckyValidationRowsDoNotLeaveTenClassesToPlanes) {
  CASCORE_REQUIRE_DATA_SETS();
  shell("head -501 '" + data_set("pendigits/train.csv") + "' >digits.csv");
  for (const json& each : runs("train digits.csv --runs 16")) {
    EXPECT_GT(each["hidden"], 0) << each["seed"];
  }
}

TEST_F(WholeNet, ANetOfNarrowMultipliersAnswersAlikeInFloatingPoint) {
  write_table("table.csv", 300, 2);
  train("table.csv --set forward_weight_bits=10 --model net.json");
  EXPECT_NEAR(run("stream net.json table.csv --engine float")["frozen_error"],
              run("stream net.json table.csv --set forward_weight_bits=10")["frozen_error"], 0.1);
}

/// The third amount explains too little of the target to show by itself that its tail matters.
TEST_F(WholeNet, ATargetThatIsLinearInLongTailsIsLearnedNearlyAsByLeastSquares) {
  const auto amount = [&] { return 20 * std::exp(uniform() + uniform() + uniform() + uniform()); };
  write_both("a,b,c,y", 2000, [&](int) {
    std::vector row{amount(), amount(), amount()};
    row.push_back(3 * row[0] - 2 * row[1] + 0.2 * row[2] + 0.3 * uniform());
    return row;
  });
  EXPECT_LT(train("train.csv --test test.csv")["test_error"], 2 * 0.3 / std::sqrt(3));
}

TEST_F(WholeNet, ATypoAmongTheInputsDoesNotPassForATail) {
  write_rows("train.csv", "a,b,y", 600, [&](int index) {
    const double a = uniform();
    const double b = uniform();
    return std::vector{index % 150 == 7 ? 1e6 : a, b, a + b};
  });
  train("train.csv --model net.json");
  EXPECT_LT(json::parse(read("net.json"))["encoding"]["inputs"][0]["spread"], 1);
}

TEST_F(WholeNet, RectifiersAndTanhBothPartARingFromItsMiddle) {
  write_both("x,y,inside", 800, [&](int) {
    const double x = uniform();
    const double y = uniform();
    return std::vector{x, y, x * x + y * y < 0.6 ? 1.0 : 0.0};
  });
  for (const std::string unit : {"relu", "tanh"}) {
    const json result = train("train.csv --test test.csv --set unit=" + unit);
    EXPECT_LT(result["test_error"], 0.05) << unit;
    EXPECT_EQ(result["recruits"].at(0)["kind"], unit);
  }
}

TEST_F(WholeNet, TheValidationErrorIsFromBeforeThoseRowsWereLearned) {
  write_rows("noise.csv", "a,b,c,d,e,f,g,h,coin", 400, [&](int) {
    std::vector<double> row(9);
    std::ranges::generate(row, [&] { return uniform(); });
    row.back() = row.back() > 0 ? 1 : 0;
    return row;
  });
  const json result = train("noise.csv --set holdout=0.5");
  EXPECT_GT(result["validation_error"], 0.4);
  EXPECT_EQ(result["beats_guessing"], false);
}

TEST_F(WholeNet, BalanceFindsARareClass) {
  write_both("a,b,rare", 3000, [&](int index) {
    const double rare = index % 50 == 0 ? 1 : 0;
    return std::vector{uniform() + uniform() + rare, uniform() + uniform() + rare, rare};
  });
  EXPECT_LT(train("train.csv --test test.csv")["recall"]["1"], 0.4);
  EXPECT_GT(train("train.csv --test test.csv --balance")["recall"]["1"], 0.65);
}

TEST_F(WholeNet, ARunEndsAsSoonAsItMeetsTheTargetError) {
  write_table("table.csv", 300, 2);
  const json full = train("table.csv");
  const json early = train("table.csv --target-error 15");
  EXPECT_EQ(early["stop"], "target_error");
  EXPECT_LT(early["train_error"], 15);
  EXPECT_LT(early["work"], full["work"].get<double>() / 2);
}

TEST_F(WholeNet, AResumedRunEndsWithTheSameNet) {
  write_table("classes.csv", 300, 5, 3);
  write_table("curve.csv", 1000, 2);
  for (const std::string table : {"classes.csv", "curve.csv"}) {
    for (const std::string engine : {" --engine fixed", " --engine float", " --engine tlm"}) {
      const json whole = train(table + engine);
      EXPECT_EQ(train(table + engine + " --checkpoint at.json --checkpoint-at 40")["stop"],
                "paused");
      expect_refusal("train --resume at.json --set unit=tanh " + table, {"unit"});
      const json resumed = run("train --resume at.json " + table);
      for (const char* key : {"weights_hash", "epochs", "work", "validation_error"}) {
        EXPECT_EQ(resumed[key], whole[key]) << table << engine << ' ' << key;
      }
    }
  }
}

TEST_F(WholeNet, WhatCannotDescendTheWholeNetIsRefused) {
  write_table("table.csv", 300, 2);
  expect_refusal("train table.csv --set descent=whole_net --chip tiny", {"tiny", "--engine fixed"});
  expect_refusal("train table.csv --set descent=whole_net --pool 4", {"descent=pool"});
  expect_refusal("train table.csv --set unit=relu --set descent=pool", {"descent=whole_net"});
  train("table.csv --model net.json --target-error 15");
  expect_refusal("predict net.json table.csv --engine tlm --set whole_net=0", {"relu"});
  expect_refusal("stream net.json table.csv --set descent=pool", {"relu", "descent=whole_net"});
  expect_refusal("export net.json --format memory --set whole_net=0", {"relu"});
}

TEST_F(WholeNet, TheTlmChipLearnsPredictsAndStreamsAsFixedDoes) {
  write_table("table.csv", 300, 4, 3);
  const json grown = train("table.csv --model net.json");
  EXPECT_EQ(grown["settings"]["engine"], "tlm");
  EXPECT_EQ(grown["weights_hash"], train("table.csv --engine fixed")["weights_hash"]);
  const Finished predicted = cascore("predict net.json table.csv --engine tlm");
  ASSERT_EQ(predicted.status, 0) << predicted.err;
  EXPECT_EQ(predicted.out, cascore("predict net.json table.csv").out);

  const json streamed = run("stream net.json table.csv");
  EXPECT_EQ(streamed["settings"]["descent"], "whole_net");
  EXPECT_EQ(streamed["weights_hash"],
            run("stream net.json table.csv --engine fixed")["weights_hash"]);
  const json both = train("table.csv --stream table.csv");
  for (const char* key : {"cycles", "macs", "saturations"}) {
    EXPECT_EQ(both[key], grown[key].get<std::int64_t>() + streamed[key].get<std::int64_t>()) << key;
  }
}

TEST_F(WholeNet, ItsTanhNetsAnswerAlikeOnTheRtl) {
  write_table("table.csv", 100, 2);
  EXPECT_GT(train("table.csv --set unit=tanh --max-hidden 12 --model net.json")["hidden"], 0);
  const Finished on_rtl = cascore("predict net.json table.csv --engine rtl");
  ASSERT_EQ(on_rtl.status, 0) << on_rtl.err;
  EXPECT_EQ(on_rtl.out, cascore("predict net.json table.csv").out);
}

TEST_F(WholeNet, AnExperimentThatNamesTheDescentRunsCbp) {
  write("e.toml",
        "title = 'Descent'\nruns = 1\ntarget = 'parity3'\nset = { descent = 'whole_net' }\n"
        "[conditions]\nnone = {}\n");
  EXPECT_EQ(runs("experiment e.toml").at(0)["settings"]["descent"], "whole_net");

  // From the command line, it leaves a condition of CC as it is.
  const json plain = runs("experiment spirals --runs 1").at(0);
  const json beside = runs("experiment spirals --runs 1 --set descent=whole_net").at(0);
  EXPECT_EQ(beside["settings"]["algo"], "cc");
  EXPECT_EQ(beside["weights_hash"], plain["weights_hash"]);
}

TEST_F(WholeNet, ThePublicTablesMeetTheirBounds) {
  CASCORE_REQUIRE_DATA_SETS();
  EXPECT_LE(mean_of_five("satimage", "test_error"), 0.090);
  EXPECT_LE(mean_of_five("optdigits", "test_error"), 0.028);
  EXPECT_LE(mean_of_five("pendigits", "test_error"), 0.024);
}

}  // namespace
}  // namespace cascore
