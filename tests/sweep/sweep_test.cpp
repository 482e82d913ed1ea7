// `cascore sweep` on one machine.

#include <csignal>

#include "tests/sweep/sweep_command_line.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Json = nlohmann::json;
using Sweeps = SweepCommandLine;

TEST_F(Sweeps, EachRunIsThatOfTrain) {
  write_table("t.csv", 90, 3, 3);
  const auto rows = rows_of(cascore(
      "sweep t.csv --max-hidden 3 --vary 'lanes=2, 5' --vary pool=1,4 --runs 2 --seed 7 --json"));
  ASSERT_EQ(rows.size(), 8);
  EXPECT_EQ(rows[3]["vary"], Json({{"lanes", "2"}, {"pool", "4"}}));
  EXPECT_LT(rows[3]["area"], rows[7]["area"]);
  Json alone = run("train t.csv --max-hidden 3 --set lanes=2 --pool 4 --seed 8");
  alone.erase("seconds");
  alone.erase("files");
  for (const auto& [key, value] : alone.items()) EXPECT_EQ(rows[3][key], value) << key;
  EXPECT_THAT(files(), ElementsAre("t.csv"));
}

TEST_F(Sweeps, AStreamJudgesItsPoints) {
  write_table("t.csv", 90, 2);
  write_table("later.csv", 200, 2);
  const std::string common = " t.csv --max-hidden 3 --stream later.csv ";
  const std::string sweep = "sweep" + common + "--vary stream_step=0.0625,0.000244140625 --runs 2";
  const auto rows = rows_of(cascore(sweep + " --json"));
  ASSERT_EQ(rows.size(), 4);
  EXPECT_NE(rows[1]["stream_error"], rows[3]["stream_error"]);
  const Json alone = run("train" + common + "--set stream_step=0.000244140625 --seed 2");
  for (const char* key : {"stream_error", "weights_hash", "cycles"}) {
    EXPECT_EQ(rows[3][key], alone[key]) << key;
  }
  EXPECT_THAT(cascore(sweep + " --csv s.csv").out, HasSubstr("front weighs stream RMSE"));
  EXPECT_THAT(read("s.csv"), HasSubstr(",saturations,stream_error,"));
  expect_refusal(sweep + " --csv later.csv", {"later.csv"});
  write("later.csv", "x1,x2\n0,0\n");
  expect_refusal(sweep, {"no row has a target"});
}

TEST_F(Sweeps, NamesTheSmallestChipThatMeetsTheError) {
  const std::string sweep = "sweep parity4 --vary lanes=4,1,2 --runs 2 --csv s.csv --max-error 1%";
  EXPECT_THAT(cascore(sweep).out,
              HasSubstr("smallest chip with a mean training error of at most 1.00% is lanes=1:"));
  EXPECT_THAT(lines_of(read("s.csv")),
              ElementsAre("lanes,runs,solved,hidden,epochs,train_error,validation_error,test_error,"
                          "cycles,saturations,area,pareto,smallest,refused",
                          testing::EndsWith(",1,0,"), testing::EndsWith(",1,1,"),
                          testing::EndsWith(",1,0,")));
  EXPECT_THAT(cascore(sweep + " --max-hidden 0").out, HasSubstr("No chip here has"));
}

TEST_F(Sweeps, GoesOnPastPointsThatCannotWork) {
  const Finished finished = cascore(
      "sweep parity4 --vary max_inputs=2,8 --vary value_fraction=12 --vary value_bits=8,16 "
      "--runs 1 --csv s.csv");
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("max_inputs=2 value_fraction=12 value_bits=16 is refused"));
  EXPECT_THAT(finished.err, HasSubstr("value_bits=8 is refused: this chip (base) cannot work"));
  EXPECT_THAT(lines_of(read("s.csv")),
              ElementsAre(testing::_, StartsWith("2,12,8,0,,"), StartsWith("2,12,16,0,,"),
                          StartsWith("8,12,8,0,,"), StartsWith("8,12,16,1,1,")));
}

TEST_F(Sweeps, GivesTheSameRowsAfterBeingKilled) {
  const std::string sweep = "sweep spirals --vary pool=3,4 --max-hidden 8 --runs 15 --json";
  const auto whole = rows_of(cascore(sweep + " --jobs 1 --csv whole.csv"));
  ASSERT_EQ(whole.size(), 30);

  const pid_t process = start(sweep + " --jobs 2");
  ASSERT_TRUE(eventually([&] { return journalled_runs() > 0; }));
  kill(-process, SIGKILL);
  ASSERT_EQ(finish(process).status, -SIGKILL);
  const int done = journalled_runs();
  shell(R"(for file in ./*/*.jsonl; do printf '{"key": "cut", "ru' >>"$file"; done)");

  const Finished resumed = cascore(sweep + " --jobs 3 --csv resumed.csv");
  EXPECT_THAT(resumed.err, HasSubstr("resuming: " + std::to_string(done) + " of 30 runs"));
  EXPECT_EQ(rows_of(resumed), whole);
  EXPECT_EQ(read("resumed.csv"), read("whole.csv"));
  EXPECT_THAT(files(), ElementsAre("resumed.csv", "whole.csv"));
}

TEST_F(Sweeps, OneJournalServesOneSweepAtATimeAndCtrlCKeepsIt) {
  const std::string sweep = "sweep spirals --vary pool=4 --runs 5000 --jobs 1 --journal j";
  const pid_t process = start(sweep + " 2>first.err");
  EXPECT_TRUE(eventually([&] { return journalled_runs() > 0; }));
  expect_refusal(sweep, {"j: another sweep"});
  kill(-process, SIGINT);
  EXPECT_EQ(finish(process).status, 130);
  EXPECT_THAT(read("first.err"), HasSubstr("the finished runs are in j"));
}

TEST_F(Sweeps, AJournalIsReusedOnlyForTheSameInputs) {
  const auto added_by = [&](const std::string& options) {
    const int before = journalled_runs();
    EXPECT_EQ(
        cascore("sweep t.csv --chip c.toml --source s.json --max-hidden 1 --journal j " + options)
            .status,
        0);
    return journalled_runs() - before;
  };
  write_table("t.csv", 40, 2, 2);
  write("c.toml", "lanes = 2\n");
  run("train t.csv --max-hidden 1 --model s.json");
  EXPECT_EQ(added_by("--vary pool=1 --runs 2"), 2);
  EXPECT_EQ(added_by("--vary pool=2,1 --runs 3"), 4);
  EXPECT_EQ(added_by("--vary pool=1 --runs 1"), 0);
  EXPECT_EQ(added_by("--vary pool=1 --runs 1 --ignore x1"), 1);
  write("c.toml", "lanes = 3\n");
  EXPECT_EQ(added_by("--vary pool=1 --runs 1"), 1);
  run("train t.csv --max-hidden 1 --model s.json --seed 2");
  EXPECT_EQ(added_by("--vary pool=1 --runs 1"), 1);
  shell("sed -i '2s/^[^,]*/0.125/' t.csv");
  EXPECT_EQ(added_by("--vary pool=1 --runs 1"), 1);
}

TEST_F(Sweeps, ShardsTogetherMakeTheWholeSweep) {
  const std::string sweep = "sweep parity3 --vary algo=cbp,cc --runs 4 ";
  for (const std::string shard : {"0", "1", "2"}) {
    EXPECT_EQ(cascore(sweep + "--journal j --shards 3 --shard " += shard).out, "");
  }
  const Finished merged = cascore(sweep + "--journal j --json");
  EXPECT_EQ(journalled_runs(), 8);
  EXPECT_THAT(merged.err, HasSubstr("8 of 8 runs"));
  EXPECT_EQ(rows_of(merged), rows_of(cascore(sweep + "--json")));
}

TEST_F(Sweeps, EnginesWithoutCyclesOrAreaLeaveThemOut) {
  const std::string sweep = "sweep parity3 --vary pool=2,4 --runs 1 --engine ";
  EXPECT_THAT(cascore(sweep + "fixed").out,
              testing::AllOf(HasSubstr("area"), Not(HasSubstr("cycles"))));
  EXPECT_THAT(cascore(sweep + "float").out,
              testing::AllOf(HasSubstr("front"), Not(HasSubstr("area"))));
}

TEST_F(Sweeps, SaysWhoseCostsAnAnalogDieIsGiven) {
  const std::string sweep = "sweep parity3 --runs 1 --vary engine=tlm,";
  EXPECT_THAT(cascore(sweep + "analog").err, HasSubstr("the digital chip of the same widths"));
  EXPECT_THAT(cascore(sweep + "fixed").err, Not(HasSubstr("analog")));
}

TEST_F(Sweeps, RefusesWhatCannotBeMeant) {
  write_table("t.csv", 40, 2, 2);
  write("c.toml", "lanes = 2\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "--vary is required"},
      {"--vary pool", "KEY=A,B"},
      {"--vary pond=1", "there is no setting 'pond'"},
      {"--vary pool=1,x", "pool is 'x'"},
      {"--vary pool=1,", "pool is ''"},
      {"--vary pool=1,1", "twice"},
      {"--vary pool=1 --vary pool=2", "varied already"},
      {"--vary pool=1 --pool 2", "both set and varied"},
      {"--vary copies=1,2", "copies has no effect"},
      {"--vary max_inputs=1", "max_inputs=1 is refused"},
      {"--vary pool=1,2 --runs 1000000", "more than a sweep's"},
      {"--vary pool=1 --max-error 5", "5%"},
      {"--vary pool=1 --max-error 5% --engine float", "has none"},
      {"--vary pool=1 --csv t.csv", "already uses"},
      {"--vary chip=base,c.toml --report c.toml", "already uses"},
      {"--vary pool=1 --csv a --report a", "already uses"},
      {"--vary pool=1 --journal t.csv", "cannot keep the sweep's journal"},
      {"--vary pool=1 --journal j --shards 2 --shard 2", "below --shards"}};
  for (const auto& [options, message] : cases) expect_refusal("sweep t.csv " + options, {message});
  expect_refusal("sweep - --vary pool=1 --slurm 2 <t.csv", {"in a file"});
  EXPECT_THAT(files(), ElementsAre("c.toml", "t.csv"));
}

}  // namespace
}  // namespace cascore
