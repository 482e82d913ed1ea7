// The data in a report, against what the rest of the program says of the same run.

#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using Json = nlohmann::json;

class Report : public CommandLine {
 protected:
  Json data_in(const std::string& page) {
    const std::string html = read(page);
    const std::string opening = R"(type="application/json">)";
    const std::size_t begin = html.find(opening) + opening.size();
    return Json::parse(html.substr(begin, html.find("</script>", begin) - begin));
  }

  Json report_of(const std::string& arguments, int status = 0) {
    EXPECT_EQ(run(arguments + " --report r.html", status)["files"]["report"], "r.html");
    return data_in("r.html");
  }
};

std::vector<int> levels_of(const Json& runs) {
  std::vector<int> levels;
  for (std::size_t run = 0; run < runs.size(); run += 2) {
    levels.insert(levels.end(), runs[run + 1].get<std::size_t>(), runs[run].get<int>());
  }
  return levels;
}

std::int64_t total_of(const Json& counts) {
  std::int64_t total = 0;
  for (const Json& count : counts.flatten()) total += count.get<std::int64_t>();
  return total;
}

/// Of the pairs of an actual and a predicted value.
double rmse_of(const Json& pairs) {
  double squares = 0;
  for (const Json& pair : pairs)
    squares += std::pow(pair[0].get<double>() - pair[1].get<double>(), 2);
  return std::sqrt(squares / static_cast<double>(pairs.size()));
}

TEST_F(Report, ARegressionsAnswersAreInTheTargetsUnits) {
  write_table("t.csv", 100, 2);
  write_table("later.csv", 70, 2);
  const Json report = report_of("train t.csv --test later.csv --stream later.csv --max-hidden 4");
  const Json& parts = report["fits"].at(0)["parts"];
  EXPECT_EQ(parts["test"].size(), 70);
  EXPECT_NEAR(rmse_of(parts["training"]), report["run"]["train_error"], 1e-3);
  EXPECT_NEAR(rmse_of(parts["test"]), report["run"]["test_error"], 1e-3);
  EXPECT_NEAR(rmse_of(parts["stream"]), report["run"]["stream_error"], 1e-3);
  EXPECT_FALSE(report_of("train parity3").contains("fits"));
}

TEST_F(Report, AStreamsCurvesAddUpToItsErrorsAndStaySmall) {
  write_table("t.csv", 100, 2);
  write_table("later.csv", 9001, 2);
  run("train t.csv --max-hidden 4 --model net.json");
  const Json report = report_of("stream net.json later.csv");
  for (const auto& [curve, key] :
       {std::pair{"learning", "stream_error"}, {"frozen", "frozen_error"}}) {
    const Json& points = report["over_time"][curve];
    EXPECT_EQ(points.size(), 71);
    double squares = 0;
    double last = 0;
    for (const Json& point : points) {
      const double end = point["x"];
      squares += (end - last) * std::pow(point["y"].get<double>(), 2);
      last = end;
    }
    EXPECT_NEAR(std::sqrt(squares / 9001), report["run"][key], 1e-6) << curve;
  }
  EXPECT_EQ(report["fits"].at(0)["parts"]["stream"].size(), 1126);
  expect_refusal("stream net.json later.csv --report net.json", {"net.json"});
}

TEST_F(Report, IsTheSameOnEveryEngineOfOneArithmetic) {
  write_table("t.csv", 60, 2, 3);
  const std::string train = "train t.csv --max-hidden 3 --set patience=2 --engine ";
  const Json fixed = report_of(train + "fixed");
  EXPECT_EQ(fixed["run"]["weights_hash"], run(train + "fixed")["weights_hash"]);
  EXPECT_TRUE(fixed["cycles"].is_null());
  for (const std::string engine : {"tlm", "rtl"}) {
    const Json chip = report_of(train + engine);
    for (const char* part : {"curves", "cascade", "maps", "confusion", "ranges"}) {
      EXPECT_EQ(chip.at(part), fixed.at(part)) << engine << " " << part;
    }
    EXPECT_EQ(total_of(chip["cycles"]), chip["run"]["cycles"]) << engine;
  }
}

TEST_F(Report, WholeNetDescentHasTheSameCurvesOnTheChipAndAllOfItsCycles) {
  write_table("t.csv", 120, 3, 3);
  const std::string train = "train t.csv --set descent=whole_net --max-hidden 8 --stream t.csv";
  const Json fixed = report_of(train + " --engine fixed");
  const Json chip = report_of(train + " --engine tlm");
  for (const char* part : {"curves", "cascade", "confusion", "ranges"}) {
    EXPECT_EQ(chip.at(part), fixed.at(part)) << part;
  }
  for (const char* pass : {"open", "solve", "load", "save", "decay", "epoch", "validate"}) {
    EXPECT_GT(chip["cycles"].at(pass), 0) << pass;
  }
  EXPECT_EQ(total_of(chip["cycles"]) - chip["cycles"]["stream"].get<std::int64_t>(),
            run("train t.csv --set descent=whole_net --max-hidden 8")["cycles"]);
}

TEST_F(Report, CurveMarksEachRecruitAndEndsAtTheNetsError) {
  write("t.csv", "x,y\n0,-1\n1,0.5\n2,1\n3,0.25\n4,-0.5\n5,-0.75\n6,0.1\n");
  const Json report = report_of(
      "train t.csv --task regress --goal fit --max-hidden 2 --engine float --model m.json");
  const Json& run = report["run"];
  const Json& curves = report["curves"];
  EXPECT_EQ(curves["installed"],
            Json::array({{1, run["recruits"][0]["epoch"]}, {2, run["recruits"][1]["epoch"]}}));
  EXPECT_EQ(curves["training"].back()["x"], run["epochs"]);
  const double spread = Json::parse(read("m.json"))["encoding"]["targets"][0]["spread"];
  EXPECT_NEAR(curves["training"].back()["y"].get<double>() * spread, run["train_error"], 1e-4);
}

TEST_F(Report, EachStageIsTheNetThatWouldHaveStoppedThere) {
  for (const std::string learner : {"--algo cbp", "--algo cc --engine float"}) {
    const Json whole = report_of("train spirals --max-hidden 4 " + learner)["maps"]["stages"];
    const Json early = report_of("train spirals --max-hidden 2 " + learner);
    ASSERT_EQ(whole.size(), 5);
    EXPECT_EQ(whole[2], early["maps"]["stages"].back()) << learner;
    EXPECT_EQ(whole[2]["train_error"], early["run"]["train_error"]) << learner;
    EXPECT_NE(whole[2]["decision"], whole[3]["decision"]) << learner;
    EXPECT_NE(whole[2]["recruit"], whole[3]["recruit"]) << learner;
  }
}

TEST_F(Report, MapShowsWhatPredictAnswers) {
  const Json report = report_of("train spirals --model m.json");
  const Json& maps = report["maps"];
  const std::vector<int> levels = levels_of(maps["stages"].back()["decision"]);
  constexpr int kSide = 220;
  constexpr int kStride = 37;
  ASSERT_EQ(levels.size(), kSide * kSide);
  const auto at = [&](const char* axis, int cell) {
    return std::to_string(std::lerp(maps[axis]["low"].get<double>(),
                                    maps[axis]["high"].get<double>(), (cell + 0.5) / kSide));
  };
  std::string grid = "x,y\n";
  for (int point = 0; point < kSide * kSide; point += kStride) {
    grid += at("across", point % kSide) + "," + at("up", kSide - 1 - point / kSide) + "\n";
  }
  write("grid.csv", grid);
  const std::vector<std::string> answers = lines_of(cascore("predict m.json grid.csv").out);
  std::map<int, int> seen;
  for (int point = 0; point < kSide * kSide; point += kStride) {
    ++seen[levels[point]];
    if (levels[point] < 0) continue;
    EXPECT_THAT(answers.at(1 + point / kStride),
                testing::StartsWith(report["classes"][levels[point]]));
  }
  EXPECT_GT(seen[-1], 0);
  EXPECT_GT(std::min(seen[0], seen[1]), 4 * seen[-1]);
  EXPECT_EQ(maps["points"].size(), 194);
}

TEST_F(Report, ConfusionAddsUpToTheErrors) {
  write_table("t.csv", 200, 1, 4);
  write_table("test.csv", 50, 1, 5);
  const Json report = report_of("train t.csv --test test.csv --max-hidden 2");
  EXPECT_TRUE(report["maps"].is_null());
  EXPECT_EQ(total_of(report["confusion"]["test"].back()), 10);
  for (const std::string part : {"train", "validation", "test"}) {
    const Json& counts = report["confusion"][part == "train" ? "training" : part];
    double right = 0;
    for (int label = 0; label < 4; ++label) right += counts[label][label].get<double>();
    EXPECT_NEAR(1 - right / total_of(counts), report["run"][part + "_error"], 1e-12) << part;
  }
}

TEST_F(Report, RangesHoldTheInputsAndTheWeights) {
  write("t.csv", "a,y\n0,p\n0.25,p\n-3,q\n1,q\n");
  const Json report = report_of("train t.csv --goal fit --set scaling=none --set weight_bits=14");
  std::map<std::string, Json> ranges;
  for (const Json& range : report["ranges"]) ranges[range["name"]] = range;
  const Json& inputs = ranges.at("scaled inputs");
  EXPECT_EQ(Json({inputs["least"], inputs["greatest"], inputs["zeros"], inputs["bulk"]}),
            Json::parse("[0.25, 3, 1, [-2, 2]]"));
  EXPECT_EQ(ranges.at("frozen weights")["bits"], 14);
  EXPECT_GE(ranges.at("candidate weights")["greatest"], ranges.at("frozen weights")["greatest"]);
}

TEST_F(Report, FollowsPausesStreamsAndMismatchesOnTheRtl) {
  write_table("t.csv", 40, 2, 2);
  const std::string verify = "verify t.csv --goal fit --max-hidden 2 ";
  const Json whole = report_of(verify + "--stream t.csv");
  EXPECT_GT(whole["cycles"]["stream"], 0);
  EXPECT_EQ(total_of(whole["cycles"]) - whole["cycles"]["stream"].get<std::int64_t>(),
            run(verify)["cycles"]);

  const Json stalled = report_of(verify + "--stalls");
  EXPECT_GT(stalled["cycles"]["stalls"], 0);
  EXPECT_EQ(total_of(stalled["cycles"]), stalled["run"]["cycles"]);

  const Json paused = report_of(verify + "--checkpoint c --checkpoint-at 1");
  const Json resumed = report_of(verify + "--resume c");
  Json curve = paused["curves"]["training"];
  for (const Json& point : resumed["curves"]["training"]) curve.push_back(point);
  EXPECT_EQ(curve, whole["curves"]["training"]);
  EXPECT_EQ(resumed["maps"]["stages"][0], whole["maps"]["stages"][1]);

  EXPECT_THAT(report_of(verify + "--inject", 1)["summary"], testing::HasSubstr("MISMATCH"));
}

TEST_F(Report, HasAPageForEachSeedAndNeverReplacesAnInput) {
  runs("train parity3 --runs 2 --seed 4 --report r.html");
  EXPECT_EQ(data_in("r-seed5.html")["run"]["seed"], 5);
  write_table("t.csv", 40, 2, 2);
  write("c.toml", "lanes = 2\n");
  write("e.toml", "target = 't.csv'\n[conditions]\nplain = {}\n");
  for (const char* command :
       {"train t.csv --report t.csv", "train t.csv --chip c.toml --report c.toml",
        "experiment e.toml --report e.toml", "experiment e.toml --report t.csv"}) {
    expect_refusal(command, {"already uses"});
  }
}

}  // namespace
}  // namespace cascore
