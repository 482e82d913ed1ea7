// `stream` with whole-net descent.

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using nlohmann::json;

/// On each engine that has it.
class WholeNetStream : public CommandLine, public testing::WithParamInterface<std::string> {
 protected:
  void train(const std::string& table, const std::string& options = "--max-hidden 32") {
    run("train --set descent=whole_net --model net.json --engine " + GetParam() + " " + table +
        " " + options);
  }

  double uniform() { return std::ldexp(random_(), -31) - 1; }

  /// A row of two inputs, and a smooth target from about 80 to 150, times `gain`.
  std::vector<double> load(double gain = 1) {
    const double a = uniform();
    const double b = uniform();
    return {a, b, gain * (110 + 20 * a + 10 * b + 10 * a * a + uniform())};
  }

  /// Under their heading, and but for the last digit that is printed.
  static void expect_alike(const std::vector<std::string>& answers,
                           const std::vector<std::string>& expected) {
    ASSERT_GT(answers.size(), 1);
    ASSERT_EQ(answers.size(), expected.size());
    for (std::size_t row = 1; row < answers.size(); ++row) {
      ASSERT_NEAR(std::stod(answers[row]), std::stod(expected[row]), 1e-4) << row;
    }
  }

  static double last_stretch(const json& streamed) { return streamed["stream_trend"].back(); }

 private:
  std::mt19937 random_{1};
};

TEST_P(WholeNetStream, AnswersFollowTargetsFarBeyondTheTrainingRange) {
  write_rows("first.csv", "a,b,kw", 300, [&](int) { return load(); });
  train("first.csv");
  for (const double gain : {3.0, -3.0, 100.0}) {
    write_rows("later.csv", "a,b,kw", 1500, [&](int) { return load(gain); });
    EXPECT_LT(last_stretch(run("stream net.json later.csv")), 6 * std::abs(gain)) << gain;
  }
}

TEST_P(WholeNetStream, SensorsThatDropOutDoNoHarm) {
  write_rows("first.csv", "a,b,kw", 300, [&](int) { return load(); });
  train("first.csv");
  write_rows("later.csv", "a,b,kw", 4000, [&](int index) {
    std::vector<double> row = load();
    if (index % 400 >= 300 && index % 400 < 320) row[0] = row[1] = -200;
    return row;
  });
  // In a twentieth of the rows nothing is known of a target whose deviation is 13.
  const json streamed = run("stream net.json later.csv");
  EXPECT_LT(streamed["stream_error"], 2 * 13 / std::sqrt(20));
  EXPECT_LT(streamed["stream_error"], streamed["frozen_error"].get<double>() / 2);
}

TEST_P(WholeNetStream, ABurstOfMarkersAmongTheTargetsIsNotLearned) {
  write_rows("first.csv", "a,b,kw", 300, [&](int) { return load(); });
  train("first.csv");
  write_rows("later.csv", "a,b,kw", 400, [&](int index) {
    return index < 100 ? load() : std::vector{uniform(), uniform(), -9999.0};
  });
  run("stream net.json later.csv --model net.json");
  EXPECT_LT(run("stream net.json first.csv")["frozen_error"], 3);
}

TEST_P(WholeNetStream, TheWildestSamplesLeaveANetThatRecovers) {
  write_rows("first.csv", "a,b,kw", 300, [&](int) { return load(); });
  train("first.csv");
  write_rows("later.csv", "a,b,kw", 8000, [&](int index) {
    return index < 2000 ? std::vector{1e9 * uniform(), 1e9 * uniform(), 1e9 * uniform()} : load();
  });
  EXPECT_LT(last_stretch(run("stream net.json later.csv")), 5);
}

TEST_P(WholeNetStream, AColumnThatWasConstantIsLearnedOnceItVaries) {
  const auto rows = [&](double reach) {
    return [this, reach](int) {
      std::vector<double> row = load();
      const double change = reach * uniform();
      return std::vector{row[0], row[1], 500 + change, row[2] + change / 10};
    };
  };
  write_rows("first.csv", "a,b,valve,kw", 300, rows(0));
  write_rows("later.csv", "a,b,valve,kw", 3000, rows(300));
  write_rows("last.csv", "a,b,valve,kw", 300, rows(300));
  train("first.csv");
  const json streamed = run("stream net.json later.csv --model adapted.json");
  EXPECT_GT(streamed["frozen_error"], 15);
  EXPECT_LT(last_stretch(streamed), 2);
  EXPECT_LT(run("stream adapted.json last.csv")["frozen_error"], 2);

  // The column is needed once it has been learned, and not before.
  write_rows("without.csv", "a,b,kw", 10, [&](int) { return load(); });
  expect_refusal("predict adapted.json without.csv", {"valve"});
  run("stream net.json first.csv --model net.json");
  run("stream net.json without.csv --model net.json");
  EXPECT_EQ(json::parse(read("net.json"))["network"]["inputs"], 2);

  // Its first other value may be a glitch.
  write("glitch.csv", "a,b,valve,kw\n0,0,-9999999,110\n");
  run("stream net.json glitch.csv --model net.json");
  EXPECT_LT(last_stretch(run("stream net.json later.csv")), 2);
}

TEST_P(WholeNetStream, ACategoryThatWasConstantIsLearnedOnceItVaries) {
  const auto rows = [&](bool varies) {
    return [this, varies](int) {
      const std::vector<double> row = load();
      const double mode = varies && uniform() > 0 ? 2 : 1;
      return std::vector{mode, row[0], row[1], row[2] + 20 * mode};
    };
  };
  write_rows("first.csv", "mode,a,b,kw", 300, rows(false));
  write_rows("later.csv", "mode,a,b,kw", 2000, rows(true));
  train("first.csv", "--max-hidden 32 --categorical mode");
  run("stream net.json later.csv --model net.json");
  EXPECT_LT(run("stream net.json later.csv")["frozen_error"], 2);
}

TEST_P(WholeNetStream, AFarValueInAnIdleColumnLeavesTheAnswerAsPredictGivesIt) {
  const auto rows = [&](double idle) {
    return [this, idle](int) {
      const double a = uniform() / 2;
      return std::vector{a, idle, idle + uniform(), 100 * a};
    };
  };
  write_rows("first.csv", "a,constant,idle,kw", 300, rows(0));
  train("first.csv");
  write("ask.csv", "a,constant,idle\n-0.4,50,0\n0.4,0,50\n0.1,50,50\n");
  expect_alike(lines_of(cascore("stream net.json ask.csv --predictions -").out),
               lines_of(cascore("predict net.json ask.csv").out));
}

/// The pieces cross a review of the pace, changes of ranges, constants that start to vary, and a
/// dropout.
TEST_P(WholeNetStream, AStreamInPiecesEndsWithTheNetOfOneRun) {
  const auto with_valves = [](std::vector<double> row, double first, double second) {
    return std::vector{first, row[0], row[1], second, row[2]};
  };
  write_rows("first.csv", "u,a,b,v,kw", 300, [&](int) { return with_valves(load(), 1, 2); });
  train("first.csv");
  write_rows("later.csv", "u,a,b,v,kw", 300, [&](int index) {
    return with_valves(index == 200 ? std::vector{-200.0, 0.0, 300.0} : load(3),
                       index < 150 ? 1 : uniform(), index < 10 ? 2 : index * uniform());
  });
  const std::string step = " --set stream_step=0.0078125";
  const json whole = run("stream net.json later.csv --predictions answers.csv" + step);

  const std::vector<std::string> lines = lines_of(read("later.csv"));
  std::vector<std::string> answers{lines_of(read("answers.csv")).front()};
  json piece;
  for (std::size_t row = 1; row < lines.size();) {
    const bool is_first = row == 1;
    std::string text = lines[0] + "\n";
    for (const std::size_t end = row + (row <= 20 ? 1 : 35); row < end; ++row) {
      text += lines.at(row) + "\n";
    }
    write("piece.csv", text);
    piece = run("stream net.json piece.csv --model net.json --predictions some.csv" +
                (is_first ? step : ""));
    const std::vector<std::string> some = lines_of(read("some.csv"));
    answers.insert(answers.end(), some.begin() + 1, some.end());
  }
  EXPECT_EQ(piece["weights_hash"], whole["weights_hash"]);
  expect_alike(answers, lines_of(read("answers.csv")));
}

using VerifiedStream = CommandLine;

TEST_F(VerifiedStream, FollowsItsRangesAndSavesOnTheWayAsFixedDoes) {
  const auto row = [](int index, double gain, double valve) {
    return std::vector{valve, std::sin(index), gain * (std::abs(std::sin(index)) + 2)};
  };
  write_rows("first.csv", "valve,x,y", 100, [&](int index) { return row(index, 1, 1); });
  ASSERT_GT(run("train first.csv --max-hidden 10 --model net.json")["hidden"], 0);
  write_rows("later.csv", "valve,x,y", 400, [&](int index) {
    return row(index, index < 150 ? 9 : 1, index < 50 ? 1 : index * std::cos(index));
  });
  const std::string stream = "stream net.json later.csv --save-every 70 --model saved.json ";
  const json fixed = run(stream + "--engine fixed");
  const json ranges = json::parse(read("saved.json"))["whole_net"]["ranges"];
  EXPECT_TRUE(std::ranges::any_of(ranges, [](const json& it) { return it["widenings"] > 0; }));
  const json verified = run(stream + "--verify");
  EXPECT_EQ(verified["weights_hash"], fixed["weights_hash"]);
  EXPECT_EQ(verified["cycles"], run(stream + "--engine tlm")["cycles"]);
  EXPECT_EQ(run(stream + "--verify --stalls")["weights_hash"], fixed["weights_hash"]);
}

TEST_P(WholeNetStream, ThePaceQuickensInADriftAndSlowsInNoise) {
  write_rows("first.csv", "a,b,kw", 300, [&](int) { return load(); });
  train("first.csv");
  const auto guard_after = [&](double swing) {
    write_rows("later.csv", "a,b,kw", 1024,
               [&](int index) { return load(1 + swing * std::sin(index / 8.0)); });
    run("stream net.json later.csv --model net.json");
    return json::parse(read("net.json"))["whole_net"]["pace"]["guard"].get<int>();
  };
  EXPECT_EQ(guard_after(0), 3);
  EXPECT_EQ(guard_after(0.2), 1);
}

TEST_P(WholeNetStream, RealGasSensorsAreFollowedThroughTheirDropouts) {
  CASCORE_REQUIRE_DATA_SETS();
  train(data_set("streams/air-quality-first.csv"), "");
  const std::string later = data_set("streams/air-quality-later.csv");
  EXPECT_LE(run("stream net.json " + later)["stream_error"], 0.5);
}

INSTANTIATE_TEST_SUITE_P(Engines, WholeNetStream, testing::Values("fixed", "float", "tlm"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace cascore
