// Faults that other cascade trainers are known for. Those of data files are in tests/data, and
// those of .net files in fann_test.cpp.

#include <fmt/format.h>

#include <filesystem>
#include <locale>
#include <nlohmann/json.hpp>
#include <regex>

#include "sw/data/read_table.h"
#include "sw/exchange/c_export.h"
#include "sw/exchange/fann_export.h"
#include "sw/run/train.h"
#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

constexpr const char* kXor = "4 2 1\n0 0\n0\n0 1\n1\n1 0\n1\n1 1\n0\n";

class PeerFaults : public CommandLine {
 protected:
  /// The first column of `predict`.
  std::vector<double> predicted(const std::string& arguments) {
    const std::vector<std::string> lines = lines_of(cascore("predict " + arguments).out);
    std::vector<double> values;
    for (std::size_t row = 1; row < lines.size(); ++row) values.push_back(std::stod(lines[row]));
    return values;
  }

  static Model learned(const std::string& data, const std::string& engine) {
    Choices choices;
    choices.set("goal", "fit");
    choices.set("engine", engine);
    return Training(make_problem(load_table(data)), choices, 1).learn();
  }
};

TEST_F(PeerFaults, DataOfAnotherWidthIsRefusedWithBothWidths) {
  run("train parity5 --model net.json");
  cascore("export net.json --format fann -o net.net");
  write("xor.data", kXor);
  for (const std::string model : {"net.json", "net.net"}) {
    expect_refusal("predict " + model + " xor.data", {"2 inputs", "5 and 1"});
  }
  expect_refusal("train xor.data --goal fit --source net.net", {"5 inputs", "has 2"});
}

TEST_F(PeerFaults, TargetsOfAnyRangeAndConstantColumnsAreLearned) {
  write("rows.data", "2 2 1\n5 0\n100\n5 1\n200\n");
  for (const std::string task : {"classify", "regress"}) {
    run("train rows.data --goal fit --model net.json --task " + task);
    EXPECT_THAT(predicted("net.json rows.data"),
                testing::Pointwise(testing::DoubleNear(1), {100, 200}));
  }
}

TEST_F(PeerFaults, GrowingFromALayeredNetReallyLearns) {
  write("xor.data", kXor);
  write("layered.net",
        "FANN_FLO_2.1\nnum_layers=3\nconnection_rate=1\nnetwork_type=0\nlayer_sizes=3 2 2\n"
        "neurons=(0,0,0) (0,0,0) (0,0,0) (3,3,0.5) (0,3,0.5) (2,3,0.5) (0,3,0.5)\n"
        "connections=(0,1) (1,1) (2,-1) (3,2) (4,-1)\n");
  run("train xor.data --goal fit --source layered.net --model net.json");
  EXPECT_THAT(predicted("net.json xor.data"), testing::ElementsAre(0, 1, 1, 0));
}

TEST_F(PeerFaults, ABadSettingIsRefusedOnceAndBeforeTraining) {
  const Finished finished = cascore("train spirals --set recipe=published");
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(lines_of(finished.out + finished.err).size(), 1);
  expect_refusal("train spirals --max-hidden", {"--max-hidden"});
  expect_refusal("train spirals --set pool", {"pool"});
}

TEST_F(PeerFaults, EachKindOfNeuronAndRuleLearnsTheSpiralsAndTheSavedNetMeetsTheGoal) {
  for (const std::string options :
       {"--algo cbp", "--algo cc", "--algo cc --engine float --set unit=sigmoid",
        "--algo cc --engine float --set unit=tanh",
        "--algo cc --engine float --set unit=gaussian"}) {
    EXPECT_EQ(run("train spirals --max-hidden 50 --model net.json " + options).at("solved"), true)
        << options;
    EXPECT_THAT(cascore("predict net.json spirals").err, HasSubstr(" 0.00% misclassified"))
        << options;
  }
}

TEST_F(PeerFaults, AtTheCapTheRunEndsWellAndKeepsItsNet) {
  write_table("wide.csv", 200, 60);
  const Json result = run("train wide.csv --goal fit --max-hidden 1 --model net.json");
  EXPECT_EQ(result.at("solved"), false);
  EXPECT_EQ(load_model(path("net.json")).network.hidden.size(), 1);
}

TEST_F(PeerFaults, AResumedRunGoesOnAsIfItHadNotPaused) {
  const Json whole = run("train spirals --max-hidden 3");
  run("train spirals --max-hidden 3 --checkpoint paused.json --checkpoint-at 1");
  const Json resumed = run("train spirals --resume paused.json");
  for (const char* key : {"weights_hash", "recruits", "epochs"})
    EXPECT_EQ(resumed.at(key), whole.at(key)) << key;
}

TEST_F(PeerFaults, AMissingOrEndlessModelIsNamed) {
  const std::string name = std::string(150, 'a') + "/" + std::string(150, 'b');
  expect_refusal("predict " + name + " spirals", {name, "No such file"});
  expect_refusal("predict /dev/zero spirals", {"256 MiB"});
}

TEST_F(PeerFaults, AWriteThatFailsHalfwayLeavesTheOldModel) {
  run("train parity2 --model net.json");
  const std::string old = read("net.json");
  const Finished finished =
      shell("trap '' XFSZ; ulimit -f 1; '" CASCORE_PROGRAM "' train parity4 --model net.json");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("net.json: cannot write"));
  EXPECT_EQ(read("net.json"), old);
  EXPECT_THAT(files(), testing::ElementsAre("net.json"));
}

TEST_F(PeerFaults, TheLibraryLearnsWhatTheCommandLineDoesTimeAfterTime) {
  for (const std::string engine : {"float", "fixed"}) {
    run("train parity4 --model net.json --engine " + engine);
    const Model saved = load_model(path("net.json"));
    const RowMatrix inputs = saved.encoding.encode(load_table("parity4")).samples.inputs;
    for (int time = 0; time < 2; ++time) {
      EXPECT_TRUE(evaluate(learned("parity4", engine).network, inputs) ==
                  evaluate(saved.network, inputs));
    }
  }
}

TEST_F(PeerFaults, FilesAreTheSameUnderADecimalCommaLocale) {
  write("rows.data", "3 1 1\n0.5\n0.1\n1234.5\n0.75\n2000.25\n0.3\n");
  const auto everything_written = [&] {
    save_model(path("net.json"), learned(path("rows.data"), "fixed"));
    const Model model = load_model(path("net.json"));
    return read("net.json") + to_c(model, "net") + to_fann(parse_model(to_fann(model)));
  };
  const std::string plain = everything_written();

  ASSERT_EQ(shell("localedef -i de_DE -f ISO-8859-1 ./commas").status, 0);
  setenv("LOCPATH", path("").c_str(), 1);
  const std::locale before = std::locale::global(std::locale("commas"));
  EXPECT_EQ(std::to_string(0.5), "0,500000");
  EXPECT_EQ(everything_written(), plain);
  std::locale::global(before);
  unsetenv("LOCPATH");
}

TEST_F(PeerFaults, TheDefaultsInTheHelpAreTheRealOnes) {
  const Json result = run("train parity2");
  const std::string help = cascore("train --help").out;
  for (const std::string key : {"algo", "engine", "chip", "pool", "max_hidden", "seed"}) {
    const Json value = key == "seed" ? result.at(key) : result.at("settings").at(key);
    const std::string word = value.is_string() ? value.get<std::string>() : value.dump();
    const std::string option = "--" + std::regex_replace(key, std::regex("_"), "-");
    const std::regex entry(
        fmt::format(R"({0} \S+\s.*\s*.*(default: {1}\b|\b{1} \(default))", option, word));
    EXPECT_TRUE(std::regex_search(help, entry)) << key;
  }
}

TEST_F(PeerFaults, EveryPublicTableTrainsWithoutOptions) {
  CASCORE_REQUIRE_DATA_SETS();
  int tables = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(data_set(""))) {
    if (!std::regex_match(file.path().extension().string(), std::regex(R"(\.(csv|train|test|dt))")))
      continue;
    const Finished finished = cascore("train '" + file.path().string() + "' --max-hidden 1");
    EXPECT_EQ(finished.status, 0) << file.path() << ": " << finished.err;
    ++tables;
  }
  EXPECT_GT(tables, 0);
}

}  // namespace
}  // namespace cascore
