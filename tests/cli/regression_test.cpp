#include <nlohmann/json.hpp>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

class Regression : public CommandLine {
 protected:
  Regression() { write_table("table.csv", 200, 2); }
};

/// Once the error is down to the jitter of the output weights it stops falling, but no more.
TEST_F(Regression, CcOnTheChipDoesNotDivergeAsItGrows) {
  const std::string train =
      "train table.csv --algo cc --goal fit --set score_threshold=0 --runs 6 --max-hidden ";
  const auto small = runs(train + "10");
  const auto large = runs(train + "80");
  for (std::size_t seed = 0; seed < small.size(); ++seed) {
    EXPECT_LT(large[seed]["train_error"].get<double>(),
              2 * small[seed]["train_error"].get<double>())
        << seed;
  }
}

TEST_F(Regression, AStreamThatDivergesLeavesTheModelAlone) {
  run("train table.csv --set descent=pool --max-hidden 2 --model net.json");
  const std::string model = read("net.json");
  std::string far_out = "x1,x2,y\n";
  for (int row = 0; row < 100; ++row) far_out += "40,-40,1\n";
  write("far.csv", far_out);
  expect_refusal(
      "stream net.json far.csv --engine float --set stream_step=0.0625 --model net.json --set "
      "descent=pool",
      {"diverged", "stream_step"});
  EXPECT_EQ(read("net.json"), model);
}

TEST_F(Regression, AStreamSavesItsModelAndItsAnswersInOneFolder) {
  run("train table.csv --max-hidden 2 --model net.json");
  run("stream net.json table.csv --predictions alone.csv");
  run("stream net.json table.csv --model alone.json");
  run("stream net.json table.csv --model net.json --predictions answers.csv --save-every 50");
  EXPECT_EQ(read("answers.csv"), read("alone.csv"));
  EXPECT_EQ(read("net.json"), read("alone.json"));
}

TEST_F(Regression, CtrlCOnALivePipeKeepsEveryRowThatArrived) {
  run("train table.csv --max-hidden 2 --model net.json");
  write_table("later.csv", 700, 2);
  const Finished finished =
      shell("(cat later.csv; sleep 4) | timeout --preserve-status -s INT 2 " CASCORE_PROGRAM
            " stream net.json - --json");
  ASSERT_EQ(finished.status, 130) << finished.err;
  EXPECT_EQ(nlohmann::json::parse(finished.out)["weights_hash"],
            run("stream net.json later.csv")["weights_hash"]);
}

}  // namespace
}  // namespace cascore
