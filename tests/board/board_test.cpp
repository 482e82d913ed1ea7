#include <pty.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Board : public CommandLine {
 protected:
  /// Runs a shell script in which "$@" is the option that names the simulated board.
  Finished on_board(const std::string& script) {
    write("host.sh", "cascore='" CASCORE_PROGRAM "'\n" + script);
    return shell("'" CASCORE_SIMULATED_BOARD "' sh host.sh");
  }

  json expect_result_of_the_model(const std::string& train, const std::string& before = "") {
    const Finished finished = on_board(before + "\n\"$cascore\" " + train + " --json \"$@\"");
    EXPECT_EQ(finished.status, 0) << finished.err;
    json board = json::parse(finished.out);
    EXPECT_EQ(board["weights_hash"], run(train + " --chip tiny --engine fixed")["weights_hash"]);
    const json model = run(train + " --chip tiny --engine tlm");
    for (const char* key : {"hidden", "epochs", "macs", "saturations"}) {
      EXPECT_EQ(board.at(key), model.at(key)) << key;
    }
    return board;
  }
};

TEST_F(Board, SolvesSpiralsAsTheReferenceDoes) {
  EXPECT_EQ(expect_result_of_the_model("train spirals")["solved"], true);
}

TEST_F(Board, ValidatesATableOfClassesAfterAFrameThatWasCutShort) {
  write_table("table.csv", 60, 3, 3);
  expect_result_of_the_model("train table.csv --max-hidden 2 --pool 2",
                             R"(stty -F "$2" raw -echo; printf abc >"$2"; head -c 3 "$2" >cut)");
}

TEST_F(Board, TakesOverFromAHostThatWasKilled) {
  expect_result_of_the_model(
      "train parity3",
      R"(timeout -s KILL 1 "$cascore" train spirals --max-hidden 9 "$@"; sleep 0.5)");
}

TEST_F(Board, NoticesThatItHoldsAnotherChip) {
  const Finished finished = on_board(R"("$cascore" train parity2 --set lanes=2 "$@")");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("register BUILD"));
}

TEST_F(Board, GivesUpOnASilentDevice) {
  int terminal = 0;
  int device = 0;
  ASSERT_EQ(openpty(&terminal, &device, nullptr, nullptr, nullptr), 0);
  const Finished finished = cascore(std::string("train parity2 --board ") + ttyname(device));
  close(device);
  close(terminal);
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("does not answer"));
}

TEST_F(Board, RefusesWhatItCannotDo) {
  write("notes.txt", "mine");
  expect_refusal("train parity2 --board notes.txt", {"notes.txt", "not a serial device"});
  expect_refusal("train parity2 --board absent", {"absent", "No such file"});
  expect_refusal("train parity2 --board notes.txt --chip base", {"bus_bits = 17"});
  expect_refusal("train parity2 --board notes.txt --engine tlm", {"--engine"});
  expect_refusal("verify parity2 --board notes.txt", {"`train`"});
  EXPECT_EQ(read("notes.txt"), "mine");
}

class ChipFile : public CommandLine {
 protected:
  void expect_refused(const std::string& contents, const std::vector<std::string>& words) {
    write("mine.toml", contents);
    expect_refusal("chip mine.toml", words);
  }
};

TEST_F(ChipFile, ChangesANamedChipAndTheRestFollows) {
  write("MINE.TOML", "like = 'tiny'\r\nlanes = 3\nvalue_bits = 8\nmax_inputs = 100\n");
  const json chip = run("chip MINE.TOML");
  EXPECT_EQ(chip["lanes"], 3);
  EXPECT_EQ(chip["kbcc"], 0);
  EXPECT_EQ(chip["value_fraction"], 5);
  EXPECT_EQ(chip["table_bits"], 7);
  EXPECT_EQ(chip["lane_depth"], 256);
}

TEST_F(ChipFile, WhatIsPrintedIsTheSameChip) {
  int examples = 0;
  for (const auto& file : std::filesystem::directory_iterator(CASCORE_CHIP_FILES)) {
    const std::string command = "chip '" + file.path().string() + "'";
    write("printed.toml", cascore(command).out);
    EXPECT_EQ(run("chip printed.toml"), run(command)) << file;
    ++examples;
  }
  EXPECT_GE(examples, 6);
}

TEST_F(ChipFile, IsRefusedWithThePlaceAndTheReason) {
  expect_refused("\nlanes = 0", {"mine.toml, line 2", "from 1 to 64"});
  expect_refused("lanes = 2.5", {"line 1", "whole number"});
  expect_refused("kbcc = false\nlanes = true", {"line 2", "whole number"});
  expect_refused("lane = 2", {"'lane'", "lanes"});
  expect_refused("like = 'huge'", {"tiny"});
  expect_refused("lanes: 2", {"mine.toml, line 1"});
  expect_refused("value_bits = 8\nvalue_fraction = 6", {"mine.toml", "values must reach 4"});
  expect_refused("weight_bits = 8\nforward_weight_bits = 9", {"part of a master weight"});
  expect_refused("lane_depth = 64", {"a lane must hold"});
  expect_refused("", {"mine.toml is empty"});
  expect_refusal("chip absent.toml", {"absent.toml"});
}

TEST_F(ChipFile, AnOddChipMatchesTheReference) {
  const Finished finished =
      shell("XDG_CACHE_HOME=\"$PWD\" '" CASCORE_PROGRAM
            "' verify parity4 --json --chip '" CASCORE_CHIP_FILES "/odd.toml'");
  ASSERT_EQ(finished.status, 0) << finished.err;
  const json result = json::parse(finished.out);
  EXPECT_EQ(result["mismatches"], 0);
  EXPECT_GT(result["hidden"], 0);
}

TEST_F(ChipFile, AnOddArrayLearnsTheWholeNetAsTheReferenceDoes) {
  const Finished finished =
      shell("XDG_CACHE_HOME=\"$PWD\" '" CASCORE_PROGRAM
            "' verify --random 100 --chip '" CASCORE_CHIP_FILES "/resident.toml'");
  EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("100 of 100 random jobs matched"));
}

TEST_F(ChipFile, CoarseNumbersOfAWideRangeMatchTheReference) {
  write("coarse.toml",
        "like = 'tiny'\nvalue_fraction = 2\nweight_fraction = 2\nkbcc = 1\nstreams = 1\n");
  const Finished finished =
      shell("XDG_CACHE_HOME=\"$PWD\" '" CASCORE_PROGRAM "' verify --random 60 --chip coarse.toml");
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("60 of 60 random jobs matched"));
}

TEST_F(ChipFile, TheSmallestChipPassesRandomJobs) {
  write("least.toml",
        "lanes = 1\nmax_inputs = 1\nmax_outputs = 1\nmax_neurons = 1\nmax_pool = 1\nmax_rows = 1\n"
        "bus_bits = 17\nlane_depth = 16\n");
  const Finished finished =
      shell("XDG_CACHE_HOME=\"$PWD\" '" CASCORE_PROGRAM "' verify --random 300 --chip least.toml");
  EXPECT_EQ(finished.status, 0) << finished.out;
  EXPECT_THAT(finished.out, HasSubstr("300 of 300 random jobs matched"));
}

}  // namespace
}  // namespace cascore
