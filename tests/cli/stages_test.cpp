// Checkpoints, streams, prediction on the chip and random verification, from the command line.

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class Checkpoint : public CommandLine {
 protected:
  /// Pauses after the first and the third neuron, and changes the engine each time.
  Json expect_unbroken(const std::string& data, const std::string& options,
                       const std::array<std::string, 3>& engines) {
    SCOPED_TRACE(data + options);
    const std::string whole = "train " + data + options + " --max-hidden 4 --engine " + engines[0];
    Json unbroken = run(whole);
    const std::string resume = "train " + data + " --resume run --engine ";
    EXPECT_EQ(run(whole + " --checkpoint run --checkpoint-at 1")["stop"], "paused");
    EXPECT_EQ(run(resume + engines[1] + " --checkpoint run --checkpoint-at 3")["stop"], "paused");
    const Json resumed = run(resume + engines[2]);
    for (const char* key : {"weights_hash", "epochs", "stop", "recruits", "validation_error"}) {
      EXPECT_EQ(resumed[key], unbroken[key]) << key;
    }
    return unbroken;
  }
};

TEST_F(Checkpoint, MovesBetweenEnginesUnderBothGoals) {
  write_table("table.csv", 40, 2);
  for (const std::string goal : {" --goal fit --set score_threshold=0", " --goal generalize"}) {
    expect_unbroken("table.csv", goal + " --set descent=pool", {"tlm", "rtl", "fixed"});
    expect_unbroken("table.csv", goal + " --algo cc", {"fixed", "tlm", "rtl"});
    for (const std::string algo : {" --set descent=pool", " --algo cc"}) {
      expect_unbroken("table.csv", goal + algo, {"float", "float", "float"});
    }
  }
}

TEST_F(Checkpoint, OfTheWholeNetMovesBetweenEngines) {
  write_table("table.csv", 40, 2);
  const std::string options = " --set first_neurons=1 --set round_epochs=4";
  expect_unbroken("table.csv", options, {"tlm", "rtl", "fixed"});
  expect_unbroken("table.csv", options, {"rtl", "fixed", "tlm"});
  expect_unbroken("table.csv", options, {"float", "float", "float"});
}

TEST_F(Checkpoint, CarriesItsSources) {
  run("train parity4 --model source.json");
  const std::string options = " --source source.json --set score_threshold=0";
  for (const auto& engines :
       {std::array<std::string, 3>{"fixed", "tlm", "rtl"}, {"float", "float", "float"}}) {
    const Json unbroken = expect_unbroken("parity4", options, engines);
    EXPECT_EQ(unbroken["recruits"][0]["kind"], "source");
  }
}

TEST_F(Checkpoint, IsRefusedForOtherRowsOrAnotherArithmetic) {
  run("train parity4 --checkpoint run --checkpoint-at 1");
  expect_refusal("train parity5 --resume run", {"other rows"});
  expect_refusal("train parity4 --resume run --engine float", {"arithmetic"});
  expect_refusal("train parity4 --resume run --chip tiny", {"tiny", "checkpoints"});
}

TEST_F(Checkpoint, IsRefusedWhenDamaged) {
  run("train parity6 --checkpoint run --checkpoint-at 2");
  const std::string text = read("run");
  write("cut", text.substr(0, text.size() / 2));
  expect_refusal("train parity6 --resume cut", {"cut"});

  const Json good = Json::parse(text);
  for (const auto& [place, value] :
       std::vector<std::pair<std::string, Json>>{{"/version", 99},
                                                 {"/settings/algo", "CBP"},
                                                 {"/random_state", 0},
                                                 {"/best_hidden", 2},
                                                 {"/best_error", -1},
                                                 {"/epochs", -1},
                                                 {"/epochs", 1e308},
                                                 {"/seed", 1.5},
                                                 {"/random_state", 4294967297},
                                                 {"/recruits", Json::array()},
                                                 {"/recruits/0/source", 1},
                                                 {"/recruits/0/candidate", 1 << 20},
                                                 {"/recruits/1/fan_in", 99},
                                                 {"/recruits/1/weights/0/0", 1e9},
                                                 {"/output_weights/0/0", 0.1},
                                                 {"/output_steps/0/0", -1},
                                                 {"/output_slopes", "none"}}) {
    SCOPED_TRACE(place);
    Json damaged = good;
    damaged.at(Json::json_pointer(place)) = value;
    write("damaged", damaged.dump());
    expect_refusal("train parity6 --resume damaged", {"damaged"});
  }
}

TEST_F(Checkpoint, IsSavedByCtrlCAndBySigterm) {
  for (const int signal : {SIGINT, SIGTERM}) {
    shell("rm -f run w.fst");
    // The waveform's file shows that the run has begun.
    const pid_t process =
        start("train spirals --engine rtl --checkpoint run --wave w.fst --wave-from 0");
    const auto is_wave = [](const std::string& name) { return name.ends_with(".fst"); };
    for (int naps = 0; naps < 6000 && std::ranges::none_of(files(), is_wave); ++naps) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    kill(process, signal);
    EXPECT_EQ(finish(process).status, 130);
    EXPECT_EQ(run("train spirals --resume run --engine tlm")["weights_hash"],
              run("train spirals")["weights_hash"]);
  }
}

class Stream : public CommandLine {
 protected:
  void SetUp() override {
    write_table("table.csv", 100, 2);
    write_table("later.csv", 60, 2);
    model_ = run("train table.csv --max-hidden 3 --test later.csv --model model.json");
  }

  Json model_;
};

TEST_F(Stream, GivesTheSameOnEveryChipEngine) {
  const std::string stream = "stream model.json later.csv ";
  const Json tlm = run(stream);
  EXPECT_EQ(tlm["samples"], 60);
  EXPECT_NEAR(tlm["frozen_error"], model_["test_error"], 1e-9);
  EXPECT_NE(tlm["weights_hash"], model_["weights_hash"]);
  EXPECT_DOUBLE_EQ(tlm["cycles_per_sample"], tlm["cycles"].get<double>() / 60);
  for (const std::string how : {"--engine fixed", "--verify", "--verify --stalls"}) {
    const Json other = run(stream + how);
    for (const char* key : {"weights_hash", "stream_error", "frozen_error"}) {
      EXPECT_EQ(other[key], tlm[key]) << how;
    }
    if (how == "--engine fixed") continue;
    EXPECT_EQ(other["mismatches"], 0);
    EXPECT_EQ(other["cycles"] == tlm["cycles"], how == "--verify");
  }
}

TEST_F(Stream, FollowsGrowthInOneCommand) {
  for (const std::string rule : {" --set descent=pool", " --set descent=whole_net"}) {
    const std::string settings = rule + " --set stream_step=0.015625";
    const std::string growth = "verify table.csv --max-hidden 3 --set patience=1" + rule;
    const Json grown = run(growth + " --model model.json");
    const Json joined = run(growth + " --stream later.csv --set stream_step=0.015625");
    const Json apart = run("stream model.json later.csv" + settings);
    EXPECT_EQ(joined["weights_hash"], apart["weights_hash"]);
    EXPECT_EQ(joined["stream_error"], apart["stream_error"]);
    EXPECT_GT(joined["matched"], grown["matched"].get<int>() + 60) << "the stream is verified too";
  }
}

TEST_F(Stream, AfterGrowthIsCheckedBeforeItAndHasItsNotes) {
  write("bad.csv", read("later.csv") + "0,oops,500\n");
  expect_refusal("train table.csv --stream bad.csv --wave w.fst --wave-from 0",
                 {"bad.csv", "oops"});
  EXPECT_THAT(files(), testing::Not(testing::Contains("w.fst"))) << "no run has begun";
  write("far.csv", read("later.csv") + "3,0,500\n");
  EXPECT_THAT(run("train table.csv --max-hidden 3 --stream far.csv")["notes"].dump(),
              HasSubstr("the stream: values outside the training range"));
}

TEST_F(Stream, OnlyPredictsRowsWithoutATarget) {
  write("blank.csv", "x1,x2,y\n0.5,0.25,\n-0.5,0.1,\n");
  const Json result = run("stream model.json blank.csv --predictions answers.csv");
  EXPECT_EQ(result["weights_hash"], model_["weights_hash"]);
  EXPECT_TRUE(result["stream_error"].is_null());
  EXPECT_EQ(read("answers.csv"), cascore("predict model.json blank.csv").out);
}

TEST_F(Stream, FollowsADriftAndSavesTheAdaptedModel) {
  std::string rows = "x1,x2,y\n";
  for (int row = 0; row < 300; ++row) rows += "0,0,590\n";
  write("drift.csv", rows);
  const Json first = run("stream model.json drift.csv --model adapted.json");
  EXPECT_LT(first["stream_error"], first["frozen_error"].get<double>() / 2);
  EXPECT_LT(run("stream adapted.json drift.csv")["frozen_error"], 1);
}

TEST_F(Stream, RefusesWhatCannotWork) {
  const std::string stream = "stream model.json later.csv ";
  expect_refusal(stream + "--chip tiny", {"tiny", "streaming"});
  expect_refusal(stream + "--set pool=2", {"pool", "already grown"});
  expect_refusal(stream + "--set stream_step=1", {"stream_step"});
  expect_refusal(stream + "--predictions later.csv", {"later.csv"});
  expect_refusal(stream + "--stalls", {"--verify"});
}

TEST_F(Stream, PredictAgreesOnEveryChipEngineAlsoWithSources) {
  run("train parity4 --model source.json");
  const Json nested = run("train parity5 --source source.json --max-hidden 2 --model nested.json");
  ASSERT_EQ(nested["recruits"][0]["kind"], "source");
  for (const auto& [files, rows] :
       {std::pair{"model.json later.csv", 60}, {"nested.json parity5", 32}}) {
    const std::string predict = std::string("predict ") + files + " --engine ";
    const std::string fixed = cascore(predict + "fixed").out;
    EXPECT_EQ(lines_of(fixed).size(), 1 + rows);
    EXPECT_EQ(cascore(predict + "tlm").out, fixed);
    EXPECT_EQ(cascore(predict + "rtl").out, fixed);
  }
}

TEST_F(Stream, PredictReportsWhatRoundingAFloatModelCosts) {
  run("train table.csv --max-hidden 3 --engine float --model float.json");
  const Finished exact = cascore("predict float.json later.csv");
  const Finished rounded = cascore("predict float.json later.csv --engine rtl");
  double largest = 0;
  for (std::size_t row = 1; row <= 60; ++row) {
    largest = std::max(largest, std::abs(std::stod(lines_of(exact.out).at(row)) -
                                         std::stod(lines_of(rounded.out).at(row))));
  }
  const std::string words = "moves a prediction by ";
  ASSERT_THAT(rounded.err, HasSubstr(words));
  EXPECT_NEAR(std::stod(rounded.err.substr(rounded.err.find(words) + words.size())), largest,
              largest / 50);
  EXPECT_THAT(exact.err, testing::Not(HasSubstr("rounding")));
}

using Verify = CommandLine;

TEST_F(Verify, StallsChangeOnlyTheCycles) {
  const Json steady = run("verify parity3 --algo cc");
  const Json stalled = run("verify parity3 --algo cc --stalls");
  EXPECT_EQ(stalled["weights_hash"], steady["weights_hash"]);
  EXPECT_EQ(stalled["macs"], steady["macs"]);
  EXPECT_GT(stalled["cycles"], steady["cycles"]);
}

TEST_F(Verify, ARandomJobDependsOnItsSeedAlone) {
  const std::vector<Json> all = runs("verify --random 6 --seed 3 --jobs 2");
  ASSERT_EQ(all.size(), 6);
  EXPECT_EQ(run("verify --random 1 --seed 7"), all[4]);
  EXPECT_GT(all[4]["matched"], 0);
  const Json chosen = run("verify --random 1 --chip tiny --stalls --wave w.fst --wave-cycles 50");
  EXPECT_THAT(chosen["job"], testing::ContainsRegex("chip tiny.*stalls"));
  EXPECT_THAT(files(), testing::Contains("w.fst"));
  EXPECT_THAT(cascore("verify --random 2").out, HasSubstr("2 of 2 random jobs matched"));
}

TEST_F(Verify, RandomRefusesWhatItWouldIgnore) {
  expect_refusal("verify", {"DATA", "--random"});
  expect_refusal("verify spirals --random 1", {"DATA"});
  expect_refusal("verify --random 0", {"--random"});
  expect_refusal("verify --random 1 --pool 3", {"--pool"});
  expect_refusal("verify --random 1 --set sweeps=3", {"sweeps"});
  expect_refusal("verify --random 1 --engine tlm", {"--engine"});
  expect_refusal("verify --random 2 --seed 4294967295", {"4294967295"});
  expect_refusal("verify --random 2 --wave w.fst", {"one job"});
}

}  // namespace
}  // namespace cascore
