// Model files, from `train --model` to `predict`.

#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;

std::string first_cell(const std::string& line) { return line.substr(0, line.find(',')); }
std::string last_cell(const std::string& line) { return line.substr(line.rfind(',') + 1); }

class ModelFile : public CommandLine {
 protected:
  /// For each row of test.csv, the prediction and the truth.
  std::vector<std::pair<std::string, std::string>> predictions() {
    const Finished finished = cascore("predict model.json test.csv");
    EXPECT_EQ(finished.status, 0) << finished.err;
    const std::vector<std::string> predicted = lines_of(finished.out);
    const std::vector<std::string> given = lines_of(read("test.csv"));
    EXPECT_EQ(predicted.size(), given.size());
    EXPECT_EQ(first_cell(predicted.at(0)), "y");
    std::vector<std::pair<std::string, std::string>> pairs;
    for (std::size_t row = 1; row < given.size(); ++row) {
      pairs.emplace_back(first_cell(predicted.at(row)), last_cell(given[row]));
    }
    return pairs;
  }

  std::string trained_model() {
    run("train parity3 --model model.json");
    return read("model.json");
  }
};

TEST_F(ModelFile, PredictedLabelsGiveTheTestError) {
  for (const std::string engine : {"float", "tlm"}) {
    for (const int classes : {2, 5}) {
      write_table("table.csv", 200, 2, classes);
      write_table("test.csv", 5000, 2, classes);
      const Json result =
          run("train table.csv --test test.csv --model model.json --engine " + engine);
      int wrong = 0;
      for (const auto& [predicted, truth] : predictions()) wrong += predicted == truth ? 0 : 1;
      EXPECT_GT(wrong, 0);
      EXPECT_LT(wrong, 2500);
      EXPECT_DOUBLE_EQ(wrong / 5000.0, result.at("test_error")) << engine << ", " << classes;
    }
  }
}

TEST_F(ModelFile, PredictedValuesGiveTheTestError) {
  write_table("table.csv", 200, 2);
  write_table("test.csv", 100, 2);
  for (const std::string engine : {"float", "tlm"}) {
    const Json result =
        run("train table.csv --test test.csv --model model.json --engine " + engine);
    double squares = 0;
    for (const auto& [predicted, truth] : predictions()) {
      squares += std::pow(std::stod(predicted) - std::stod(truth), 2);
    }
    EXPECT_NEAR(std::sqrt(squares / 100), result.at("test_error"), 1e-3) << engine;
  }
}

TEST_F(ModelFile, PredictFindsColumnsByNameAndNeedsNoTarget) {
  write_table("table.csv", 100, 2);
  run("train table.csv --model model.json");
  write("plain.csv", "x1,x2,y\n0.5,-0.25,1\n0.1,0.9,2\n");
  write("swapped.csv", "x2,x1\n-0.25,0.5\n0.9,0.1\n");
  write("lacking.csv", "x1,y\n0.5,1\n");
  const std::string expected = cascore("predict model.json plain.csv").out;
  EXPECT_EQ(lines_of(expected).size(), 3);
  EXPECT_EQ(cascore("predict model.json swapped.csv").out, expected);
  EXPECT_EQ(cascore("predict model.json - <plain.csv").out, expected);
  expect_refusal("predict model.json lacking.csv", {"lacking.csv", "x2"});
}

TEST_F(ModelFile, AwkwardLabelsSurviveTheRoundTrip) {
  write("table.csv",
        "x,y\n0,\"a,\"\"b\"\"\"\n1,caf\xc3\xa9\n0.1,\"a,\"\"b\"\"\"\n0.9,caf\xc3\xa9\n");
  run("train table.csv --goal fit --model model.json");
  const std::vector<std::string> lines = lines_of(cascore("predict model.json table.csv").out);
  EXPECT_THAT(lines.at(1), testing::StartsWith("\"a,\"\"b\"\"\","));
  EXPECT_THAT(lines.at(2), testing::StartsWith("caf\xc3\xa9,"));
}

TEST_F(ModelFile, EachSeedGetsItsOwnFile) {
  runs("train parity3 --seed 7 --runs 3 --jobs 2 --model net.json");
  EXPECT_THAT(files(), ElementsAre("net-seed7.json", "net-seed8.json", "net-seed9.json"));
  run("train parity3 --seed 8 --model alone.json");
  EXPECT_EQ(read("net-seed8.json"), read("alone.json"));
  EXPECT_NE(read("net-seed8.json"), read("net-seed9.json"));
}

TEST_F(ModelFile, ACutOffModelIsRefused) {
  const std::string model = trained_model();
  for (std::size_t length = 0; length + 1 < model.size(); length += 97) {
    write("cut.json", model.substr(0, length));
    expect_refusal("predict cut.json parity3", {"cut.json", "not a whole cascore model"});
  }
}

TEST_F(ModelFile, ADamagedOrNewerModelIsRefusedByName) {
  const Json model = Json::parse(trained_model());
  const auto expect_refused = [&](const std::string& place, const Json& value,
                                  const std::string& words) {
    Json damaged = model;
    damaged.at(Json::json_pointer(place)) = value;
    write("damaged.json", damaged.dump());
    expect_refusal("predict damaged.json parity3", {"damaged.json", words});
  };
  expect_refused("/version", model.at("version").get<int>() + 1, "use a newer cascore");
  expect_refused("/format", "other", "not a cascore model");
  expect_refused("/network/outputs/0/0", 0.0001, "outputs[0]");
  expect_refused("/network/outputs/0/0", 32, "outputs[0]");
  expect_refused("/network/outputs/0", {1, 2}, "outputs[0]");
  expect_refused("/network/hidden/0", {1, 2, 3, 4, 5}, "hidden[0]");
  expect_refused("/network/formats/value_bits", 64, "value_bits");
  expect_refused("/network/outputs",
                 {model["network"]["outputs"][0], model["network"]["outputs"][0]}, "2 outputs");
}

TEST_F(ModelFile, AWrongValueAnywhereIsRefusedOrHarmless) {
  Json model = Json::parse(trained_model());
  model.erase("origin");
  const Json places = model.flatten();
  for (const auto& place : places.items()) {
    for (const Json& value : {Json(), Json(-1), Json(4'000'000'000), Json("x")}) {
      Json damaged = model;
      damaged.at(Json::json_pointer(place.key())) = value;
      write("damaged.json", damaged.dump());
      const Finished finished = cascore("predict damaged.json parity3");
      EXPECT_TRUE(finished.status == 2 ||
                  (finished.status == 0 && lines_of(finished.out).size() == 9))
          << place.key() << " = " << value << ": " << finished.status << ", " << finished.err;
    }
  }
}

TEST_F(ModelFile, AFullDiskIsReported) {
  trained_model();
  expect_refusal("train parity3 --model /dev/full", {"/dev/full", "No space left"});
  expect_refusal("train parity3 >/dev/full", {"standard output", "No space left"});
  expect_refusal("train parity3 --runs 4 --jobs 2 --json >/dev/full", {"standard output"});
  expect_refusal("predict model.json parity3 >/dev/full", {"standard output", "No space left"});
}

TEST_F(ModelFile, NeverReplacesTheData) {
  write_table("table.csv", 50, 2);
  const std::string table = read("table.csv");
  write("table-seed2.csv", table);
  expect_refusal("train table.csv --model ./table.csv", {"already uses"});
  expect_refusal("train table-seed2.csv --runs 2 --model table.csv", {"already uses"});
  EXPECT_TRUE(read("table.csv") == table);
  EXPECT_TRUE(read("table-seed2.csv") == table);
}

}  // namespace
}  // namespace cascore
