// Awkward tables, from the file to the result.

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <random>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Tables : public CommandLine {
 protected:
  void generate(const std::string& name, const std::string& header, int rows,
                const std::function<std::string(int)>& line) {
    std::string text = header + '\n';
    for (int row = 0; row < rows; ++row) text += line(row) + '\n';
    write(name, text);
  }

  double uniform() { return static_cast<double>(random_() % 10'000) / 1e4; }

 private:
  std::mt19937 random_{1};
};

TEST_F(Tables, CopiesOfRowsDoNotFlatterTheValidationError) {
  std::vector<std::string> rows(150);
  for (std::string& row : rows) {
    for (int input = 0; input < 10; ++input) row += fmt::format("{},", uniform());
    row += uniform() < 0.5 ? "heads" : "tails";
  }
  generate("t.csv", "a,b,c,d,e,f,g,h,i,j,y", 750, [&](int row) { return rows[row % 150]; });
  EXPECT_GT(run("train t.csv --engine fixed")["validation_error"], 0.25);
}

TEST_F(Tables, SmallChangesOnALargeOffsetAreLearnedAndPredicted) {
  generate("t.csv", "day,hz", 200, [&](int /*row*/) {
    const double phase = uniform();
    return fmt::format("{:.5f},{:.5f}", 2451000 + phase / 10, 5e7 + phase * phase);
  });
  EXPECT_LT(run("train t.csv --engine fixed --model m.json")["validation_error"], 0.02);
  write("ask.csv", "day\n2451000.05\n");
  EXPECT_NEAR(std::stod(lines_of(cascore("predict m.json ask.csv").out).at(1)), 5e7 + 0.25, 0.03);
}

TEST_F(Tables, AMistypedTargetCostsNothing) {
  const auto rows_with_slip_in = [&](int slip) {
    return [this, slip](int row) {
      const double x = uniform();
      return fmt::format("{},{}", x, row == slip ? 4e6 : 40 + 20 * x);
    };
  };
  generate("t.csv", "x,y", 200, rows_with_slip_in(77));
  generate("test.csv", "x,y", 50, rows_with_slip_in(-1));
  const json result = run("train t.csv --test test.csv --engine fixed");
  EXPECT_LT(result["test_error"], 0.05);
  EXPECT_THAT(result["notes"].dump(), HasSubstr("line 79"));
}

TEST_F(Tables, TheLimitOnInputsIsTheManuals) {
  const std::string manual = contents_of(CASCORE_DATA_MANUAL);
  EXPECT_THAT(manual, HasSubstr("| Network inputs after encoding | 4,096"));
  write_table("wide.csv", 4, 4097, 2);
  expect_refusal("train wide.csv --engine float", {"4097 inputs", "takes 4096"});
}

class Resumed : public Tables {
 protected:
  void SetUp() override {
    generate("t.csv", "batch_id,x,z,area", 120, [&](int row) {
      const double x = uniform();
      const bool is_inner = std::abs(x - 0.5) < 0.2;
      return fmt::format("{},{},{},{}", row / 10, x, uniform(), is_inner ? "NA" : "EU");
    });
    const std::string whole =
        "train t.csv --group batch_id --na label --engine fixed --max-hidden 3";
    unbroken_ = run(whole)["weights_hash"];
    run(whole + " --checkpoint run --checkpoint-at 1");
  }

  json unbroken_;
};

TEST_F(Resumed, GuessesNothingAnew) {
  expect_refusal("train t.csv", {"--na label"});
  EXPECT_EQ(run("train t.csv --resume run")["weights_hash"], unbroken_);
  EXPECT_EQ(run("train t.csv --resume run --group 1 --na label --target area")["weights_hash"],
            unbroken_);
}

TEST_F(Resumed, RefusesOptionsAndRowsThatContradictIt) {
  for (const std::string option :
       {"--target z", "--ignore z", "--keep batch_id", "--categorical z", "--group z",
        "--task regress", "--set scaling=range", "--set holdout=0.3", "--goal fit"}) {
    expect_refusal("train t.csv --resume run " + option, {"other rows"});
  }
  write("longer.csv", read("t.csv") + "1,0.5,0.5,EU\n");
  expect_refusal("train longer.csv --resume run", {"other rows"});
}

TEST_F(Resumed, RefusesDamagedData) {
  const json good = json::parse(read("run"));
  for (const auto& [place, value] :
       std::vector<std::pair<std::string, json>>{{"/data/training_rows", "12"},
                                                 {"/data/validation_rows", std::string(500, '1')},
                                                 {"/data/inputs/0/column", 99},
                                                 {"/data/encoding/inputs/0/spread", 1}}) {
    json damaged = good;
    damaged.at(json::json_pointer(place)) = value;
    write("damaged", damaged.dump());
    expect_refusal("train t.csv --resume damaged", {"checkpoint"});
  }
}

}  // namespace
}  // namespace cascore
