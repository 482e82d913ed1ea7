// `cascore stream --label-delay`.

#include <nlohmann/json.hpp>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using nlohmann::json;
using Lines = std::vector<std::string>;

/// The parameter chooses the rule.
class LabelDelay : public CommandLine, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    write_table("table.csv", 100, 2);
    write_table("later.csv", 40, 2);
    run("train table.csv --max-hidden 4 --model net.json " + GetParam());
    rows_ = lines_of(read("later.csv"));
  }

  json stream(const std::string& words) {
    return run("stream net.json " + words + " " + GetParam());
  }

  /// Streams the first `learned` rows without a delay, and then answers one more.
  std::string answer_after(int learned, int row) {
    std::string text = rows_[0] + "\n";
    for (int earlier = 1; earlier <= learned; ++earlier) text += rows_.at(earlier) + "\n";
    write("first.csv", text + rows_.at(row).substr(0, rows_.at(row).rfind(',') + 1) + "\n");
    stream("first.csv --predictions first_answers.csv --model saved.json");
    return lines_of(read("first_answers.csv")).back();
  }

  Lines rows_;
};

TEST_P(LabelDelay, EachAnswerKnowsOnlyTheLabelsThatHaveCome) {
  for (const int delay : {1, 7, 1000}) {
    stream("later.csv --predictions answers.csv --label-delay " + std::to_string(delay));
    const Lines answers = lines_of(read("answers.csv"));
    ASSERT_EQ(answers.size(), rows_.size());
    for (const int row : {1, 2, 3, 8, 9, 40}) {
      EXPECT_EQ(answers[row], answer_after(std::max(row - 1 - delay, 0), row))
          << delay << " " << row;
    }
  }
}

TEST_P(LabelDelay, TheErrorIsThatOfTheAnswersAndNoLabelIsLost) {
  const json prompt = stream("later.csv");
  const json late = stream("later.csv --label-delay 1000");
  EXPECT_EQ(late["samples"], 40);
  EXPECT_EQ(late["weights_hash"], prompt["weights_hash"]);
  EXPECT_EQ(late["stream_error"], late["frozen_error"]);
  EXPECT_NE(late["stream_error"], prompt["stream_error"]);
}

TEST_P(LabelDelay, EveryChipEngineAndAPipeGiveTheSame) {
  const std::string late = " --label-delay 5 --model saved.json ";
  const json fixed = stream("later.csv --engine fixed" + late);
  for (const std::string way : {"later.csv --engine tlm --save-every 3", "later.csv --verify",
                                "- --verify --stalls --save-every 4 <later.csv"}) {
    const json other = stream(way + late);
    EXPECT_EQ(other["weights_hash"], fixed["weights_hash"]) << way;
    EXPECT_EQ(other["stream_error"], fixed["stream_error"]) << way;
  }
}

TEST_P(LabelDelay, AfterABadRowTheMessageNamesTheRowsThatWereLearned) {
  write("bad.csv", read("later.csv") + "1,oops,3\n");
  expect_refusal(
      "stream net.json bad.csv --label-delay 5 --save-every 15 --model kept.json " + GetParam(),
      {"has learned the first 25 rows"});
  answer_after(25, 26);
  EXPECT_EQ(json::parse(read("kept.json"))["network"], json::parse(read("saved.json"))["network"]);
}

INSTANTIATE_TEST_SUITE_P(Each, LabelDelay,
                         testing::Values("--set descent=whole_net", "--set descent=pool"),
                         [](const auto& info) {
                           return info.param.substr(info.param.find('=') + 1);
                         });

}  // namespace
}  // namespace cascore
