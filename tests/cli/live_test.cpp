// `stream` and `predict` on real pipes, and what signals do.

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <thread>
#include <tuple>
#include <utility>

#include "tests/cli/command_line.h"

namespace cascore {
namespace {

using Json = nlohmann::json;
using Lines = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Only a test that fails waits this long.
constexpr int kPatienceMilliseconds = 10'000;

bool eventually(const std::function<bool()>& holds) {
  for (int waited = 0; waited < kPatienceMilliseconds && !holds(); waited += 5) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return holds();
}

std::string joined(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

/// A named pipe that the test holds open, for both reading and writing.
class Fifo {
 public:
  explicit Fifo(const std::string& path) {
    std::filesystem::remove(path);
    EXPECT_EQ(mkfifo(path.c_str(), S_IRWXU), 0);
    descriptor_ = open(path.c_str(), O_RDWR | O_CLOEXEC);
  }
  Fifo(const Fifo&) = delete;
  Fifo& operator=(const Fifo&) = delete;
  ~Fifo() { hang_up(); }

  void hang_up() { close(std::exchange(descriptor_, -1)); }

  void send(const std::string& text) const {
    EXPECT_EQ(::write(descriptor_, text.data(), text.size()), std::ssize(text));
  }

  [[nodiscard]] std::string receive_line() const {
    std::string line;
    pollfd wanted{descriptor_, POLLIN, 0};
    for (char letter = 0; poll(&wanted, 1, kPatienceMilliseconds) > 0; line += letter) {
      if (::read(descriptor_, &letter, 1) == 1 && letter == '\n') return line;
    }
    return "(no answer)";
  }

  [[nodiscard]] bool is_full() const {
    pollfd wanted{descriptor_, POLLOUT, 0};
    return poll(&wanted, 1, 0) == 0;
  }

 private:
  int descriptor_;
};

class Live : public CommandLine {
 protected:
  void SetUp() override {
    write_table("table.csv", 100, 2);
    run("train table.csv --max-hidden 2 --model net.json");
    write_table("later.csv", 12, 2);
    rows_ = lines_of(read("later.csv"));
  }

  Finished piped(const std::string& text, const std::string& arguments) {
    write("piped", text);
    return shell("cat piped | '" CASCORE_PROGRAM "' " + arguments);
  }

  Json net_in(const std::string& name) { return Json::parse(read(name)).at("network"); }

  /// The net after a file of the first rows.
  Json net_after(int rows, const std::string& options = "") {
    write("first.csv", joined({rows_.begin(), rows_.begin() + 1 + rows}));
    run("stream net.json first.csv --model expected.json " + options);
    return net_in("expected.json");
  }

  /// Sends each line only once the one before it has its answer.
  static Lines converse(const Fifo& in, const Fifo& out, const Lines& lines) {
    Lines answers;
    for (const std::string& line : lines) {
      in.send(line + "\n");
      answers.push_back(out.receive_line());
      if (answers.back() == "(no answer)") break;
    }
    return answers;
  }

  Lines rows_;
};

/// The parameter chooses the engine.
class LiveEngine : public Live, public testing::WithParamInterface<std::string> {};

TEST_P(LiveEngine, AnswersEachRowBeforeTheNextArrives) {
  Lines commands{"stream net.json DATA --predictions - "};
  if (GetParam().starts_with("--engine")) commands.emplace_back("predict net.json DATA ");
  for (const std::string& command : commands) {
    const auto with = [&](const std::string& data) {
      return std::string(command).replace(command.find("DATA"), 4, data) + GetParam();
    };
    const Lines expected = lines_of(cascore(with("later.csv")).out);
    ASSERT_EQ(expected.size(), rows_.size());
    Fifo in(path("in"));
    const Fifo out(path("out"));
    const pid_t process = start(with("in") + " >out");
    EXPECT_EQ(converse(in, out, rows_), expected) << command;
    in.hang_up();
    EXPECT_EQ(finish(process).status, 0);
  }
}

TEST_P(LiveEngine, ACrashKeepsTheNetOfTheLastSave) {
  const Json expected = net_after(10, GetParam());
  const Fifo in(path("in"));
  const Fifo out(path("out"));
  const pid_t process =
      start("stream net.json in --predictions out --model saved.json --save-every 5 " + GetParam());
  converse(in, out, rows_);
  kill(process, SIGKILL);
  finish(process);
  EXPECT_EQ(net_in("saved.json"), expected);
  EXPECT_EQ(Json::parse(read("saved.json"))["origin"]["streamed_samples"], 10);
}

TEST_P(LiveEngine, SavingOnTheWayChangesNoResult) {
  write_table("long.csv", 300, 2);
  const std::string stream = "stream net.json long.csv --model saved.json " + GetParam();
  const Json plain = run(stream);
  const Json saving = run(stream + " --save-every 7");
  for (const char* key : {"weights_hash", "stream_error", "frozen_error", "stream_trend"}) {
    EXPECT_EQ(saving[key], plain[key]) << key;
  }
}

TEST_P(LiveEngine, ASignalOnAStalledPipeSavesAllWholeRows) {
  const Json expected = net_after(12, GetParam());
  // The tests may themselves run under nohup.
  std::signal(SIGHUP, SIG_DFL);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const Fifo in(path("in"));
    const Fifo out(path("out"));
    const pid_t process =
        start("stream net.json in --predictions out --model saved.json " + GetParam());
    converse(in, out, rows_);
    in.send("0.1,0.2,5");  // The target was to be in the hundreds.
    kill(process, signal);
    EXPECT_EQ(finish(process).status, 130);
    EXPECT_EQ(net_in("saved.json"), expected);
    std::filesystem::remove(path("saved.json"));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, LiveEngine,
                         testing::Values("--engine float", "--engine fixed", "--engine tlm",
                                         "--engine rtl", "--engine analog", "--verify",
                                         "--verify --stalls"),
                         [](const auto& info) {
                           return info.param.substr(info.param.find_last_of("- ") + 1);
                         });

TEST_F(Live, ABadRowGetsAnEmptyAnswerAndCostsNothingElse) {
  const Lines bad{
      "0.5,\"0.5,500", "0.5,5\"x,500", "0.5", "1,2,3,4", "0.5,abc,500", "0.5,0.5,lots",
      "1e99,0.5,500",  "\xff\xfe,1,2", "",    rows_[0],  "\"",          std::string(3 << 20, '7')};
  const Lines clean = lines_of(cascore("stream net.json later.csv --predictions -").out);
  const Lines unlearned = lines_of(cascore("predict net.json later.csv").out);
  Lines given{rows_[0]};
  Lines streamed{clean.at(0)};
  Lines predicted{unlearned.at(0)};
  for (std::size_t row = 1; row < rows_.size(); ++row) {
    given.insert(given.end(), {bad.at(row - 1), rows_[row]});
    streamed.insert(streamed.end(), {"", clean.at(row)});
    predicted.insert(predicted.end(), {"", unlearned.at(row)});
  }
  for (const std::string engine : {"fixed", "tlm", "rtl"}) {
    const Finished finished =
        piped(joined(given), "stream net.json - --predictions - --model m.json --engine " + engine);
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(lines_of(finished.out), streamed);
    EXPECT_THAT(finished.err, AllOf(HasSubstr("line 10, column 2 (x2)"), HasSubstr("line 24: "),
                                    HasSubstr("12 samples, and 12 bad rows")));
    EXPECT_EQ(net_in("m.json"), net_after(12));
  }
  EXPECT_EQ(lines_of(piped(joined(given), "predict net.json -").out), predicted);
}

TEST_F(Live, AnEmptyAnswerHasEveryField) {
  write_table("kinds.csv", 60, 2, 3);
  run("train kinds.csv --max-hidden 0 --model kinds.json");
  EXPECT_EQ(lines_of(piped("x1,x2\n1\n1,2\n", "predict kinds.json -").out).at(1), ",,,");
}

TEST_F(Live, ABadRowInAFileStillSavesNothing) {
  write("bad.csv", joined(rows_) + "0.5,abc,500\n");
  expect_refusal("stream net.json bad.csv --model m.json --predictions a.csv", {"line 14"});
  expect_refusal("predict net.json bad.csv", {"line 14"});
  EXPECT_THAT(files(), AllOf(Not(testing::Contains("m.json")), Not(testing::Contains("a.csv"))));
}

TEST_F(Live, ReadsEachLayoutFromItsFirstLines) {
  const std::string expected = piped("x1,x2\n0.5,-0.25\n1,0\n", "predict net.json -").out;
  ASSERT_EQ(lines_of(expected).size(), 3);
  for (const char* text :
       {"0.5,-0.25\n1,0", "0.5 -0.25 7\n1 0 7\n", "0,5;-0,25\n1;0\n", "X2\tx1\n-0.25\t0.5\n0\t1\n",
        "\xEF\xBB\xBFx1,x2,\r\n0.5,-0.25,\r\n1,0,\r\n", "x1,x2\r0.5,-0.25\r1,0\r",
        "Report 2024\n\n\"x1\"|id|x2\n0.5|a|-0.25\n# pause\n1|b|0\n", "# x2,x1\n-0.25,0.5\n0,1\n",
        "sep=;\nx1;x2\n0,5;-0,25\n1;0\n", "0.5,-0.25,\n1,0,\n",
        ",\nTitle,\n,\nx2,x1\n-0.25,0.5\n0,1\n"}) {
    EXPECT_EQ(piped(text, "predict net.json -").out, expected) << text;
  }
  const Lines good = lines_of(expected);
  EXPECT_EQ(lines_of(piped("0.5,oops\n0.5,-0.25\n1,0\n", "predict net.json -").out),
            (Lines{good[0], "", good[1], good[2]}));
  EXPECT_EQ(lines_of(piped("ERR,ERR\n0.5,-0.25\n1,0\n", "predict net.json -").out),
            (Lines{good[0], "", good[1], good[2]}));
  const Finished misnamed = piped("x1,z\n0.5,-0.25\n", "predict net.json -");
  EXPECT_EQ(misnamed.status, 2);
  EXPECT_THAT(misnamed.err, HasSubstr("'x2' is missing"));
}

TEST_F(Live, ALineThatIsJoinedInMidRowLosesOnlyThatRow) {
  rows_[0] = "25,480";
  const Finished finished = piped(joined(rows_), "stream net.json - --model m.json --json");
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(Json::parse(finished.out)["bad_rows"], 0);
  rows_[0] = "x1,x2,y";
  EXPECT_EQ(net_in("m.json"), net_after(12));
}

TEST_F(Live, ABadRowInAFileSaysHowFarTheSavedModelGot) {
  write_table("long.csv", 800, 2);
  write("bad.csv", read("long.csv") + "0.5,abc,500\n");
  expect_refusal("stream net.json bad.csv --model m.json --save-every 300",
                 {"line 802", "m.json has learned the first 600 rows"});
}

TEST_F(Live, NeedsNoSecondLineAfterAHeaderlessRowOrALoneCarriageReturn) {
  Fifo in(path("in"));
  const Fifo out(path("out"));
  const pid_t process = start("predict net.json - <in >out");
  in.send("4 2 1\r");
  EXPECT_EQ(out.receive_line(), "y");
  const std::string answer = out.receive_line();
  in.send("\n4 2 1\r");
  EXPECT_EQ(out.receive_line(), answer);
  EXPECT_THAT(answer, testing::MatchesRegex("[-0-9.]+"));
  in.hang_up();
  EXPECT_EQ(finish(process).status, 0);
}

TEST_F(Live, ScoresDoNotDependOnHowTheRowsArrive) {
  write_table("long.csv", 700, 2);
  const Json from_file = run("stream net.json long.csv");
  const Json dribbled = Json::parse(
      shell("dd if=long.csv bs=7 2>/dev/null | '" CASCORE_PROGRAM "' stream net.json - --json")
          .out);
  EXPECT_EQ(from_file["stream_trend"].size(), 3);
  for (const char* key : {"weights_hash", "stream_error", "frozen_error", "stream_trend"}) {
    EXPECT_EQ(dribbled[key], from_file[key]) << key;
  }
}

TEST_F(Live, ARowOfEmptyCellsIsAnsweredLikeOneOfMissingCells) {
  write("one.csv", "x,y\n1,10.5\n2,20.5\n3,31.5\n4,39.5\n");
  run("train one.csv --goal fit --model one.json");
  for (const auto& [model, empty, missing] :
       {std::tuple{"net.json", "x1,x2\n,\n1,1\n\"\",\"\"\n0,1\n,\n",
                   "x1,x2\n?,?\n1,1\n?,?\n0,1\n?,?\n"},
        {"net.json", "x1,x2\n,\n", "x1,x2\n?,?\n"},
        {"net.json", "1,1\n,\n0,1\n", "1,1\n?,?\n0,1\n"},
        {"one.json", "x\n1\n\n3\n", "x\n1\n?\n3\n"}}) {
    write("empty.csv", empty);
    const std::string expected = piped(missing, std::string("predict ") + model + " -").out;
    ASSERT_GE(lines_of(expected).size(), lines_of(empty).size());
    EXPECT_EQ(cascore(std::string("predict ") + model + " empty.csv").out, expected) << empty;
    EXPECT_EQ(piped(empty, std::string("predict ") + model + " -").out, expected) << empty;
    EXPECT_EQ(cascore(std::string("stream ") + model + " empty.csv --predictions -").out, expected);
  }
}

TEST_F(Live, AnswersOnStandardOutputSendTheSummaryToStandardError) {
  const Finished finished = cascore("stream net.json later.csv --predictions - --json");
  run("stream net.json later.csv --predictions a.csv");
  EXPECT_EQ(finished.out, read("a.csv"));
  EXPECT_EQ(Json::parse(lines_of(finished.err).back())["samples"], 12);
  EXPECT_THAT(files(), Not(testing::Contains("-")));
}

TEST_F(Live, AFileOfAnswersGrowsWithALiveStream) {
  write("a.csv", std::string(1000, 'x'));
  Fifo in(path("in"));
  const pid_t process = start("stream net.json in --predictions a.csv");
  in.send(joined({rows_[0], rows_[1]}));
  EXPECT_TRUE(eventually([&] { return lines_of(read("a.csv")).size() == 2; }));
  in.hang_up();
  EXPECT_EQ(finish(process).status, 0);
  EXPECT_THAT(read("a.csv"), Not(HasSubstr("x")));
}

TEST_F(Live, ASignalEndsAnEndlessStreamAndSavesIt) {
  for (const std::string engine : {"tlm", "rtl"}) {
    ASSERT_EQ(shell("rm -f in a.csv; mkfifo in").status, 0);
    const pid_t process =
        start("stream net.json in --predictions a.csv --model m.json --json --engine " + engine);
    const std::string feed = "yes 0.5,0.5,550 >'" + path("in") + "' &";
    ASSERT_EQ(std::system(feed.c_str()), 0);
    EXPECT_TRUE(eventually([&] {
      return std::filesystem::exists(path("a.csv")) &&
             std::filesystem::file_size(path("a.csv")) > 100;
    }));
    kill(process, SIGTERM);
    const Finished finished = finish(process);
    EXPECT_EQ(finished.status, 130);
    const Json samples = Json::parse(finished.out)["samples"];
    EXPECT_EQ(Json::parse(read("m.json"))["origin"]["streamed_samples"], samples);
    EXPECT_EQ(lines_of(read("a.csv")).size() - 1, samples);
  }
}

TEST_F(Live, ASignalEndsTheWaitForAWriter) {
  ASSERT_EQ(shell("mkfifo in").status, 0);
  const pid_t process = start("stream net.json in --predictions a.csv --model m.json");
  EXPECT_TRUE(eventually([&] { return std::filesystem::exists(path("a.csv")); }));
  kill(process, SIGTERM);
  EXPECT_EQ(finish(process).status, 130);
  EXPECT_EQ(net_in("m.json"), net_in("net.json"));
}

TEST_F(Live, AReaderThatStallsOrLeavesLosesNoLearning) {
  write_table("long.csv", 30'000, 2);
  rows_ = lines_of(read("long.csv"));
  for (const bool leaves : {false, true}) {
    Fifo out(path("out"));
    const pid_t process =
        start("stream net.json - --predictions - --model m.json <long.csv >out 2>&1");
    EXPECT_TRUE(eventually([&] { return out.is_full(); }));
    if (leaves) {
      out.hang_up();
    } else {
      kill(process, SIGTERM);
      EXPECT_TRUE(eventually([&] { return std::filesystem::exists(path("m.json")); }));
      out.hang_up();
    }
    EXPECT_EQ(finish(process).status, leaves ? 2 : 130);
    const int samples = Json::parse(read("m.json"))["origin"]["streamed_samples"];
    EXPECT_GT(samples, 0);
    EXPECT_EQ(net_in("m.json"), net_after(samples));
    std::filesystem::remove(path("m.json"));
  }
}

TEST_F(Live, SigtermEndsPredictAndAStreamAfterGrowth) {
  Fifo in(path("in"));
  const Fifo out(path("out"));
  pid_t process = start("predict net.json in >out");
  converse(in, out, rows_);
  kill(process, SIGTERM);
  EXPECT_EQ(finish(process).status, 130);

  const std::string train = "train table.csv --max-hidden 2 --json --stream ";
  process = start(train + "in --model m.json 2>out");
  in.send(joined(rows_) + "oops\n");
  const auto is_last = testing::AnyOf(HasSubstr("line 14"), "(no answer)");
  while (!testing::Value(out.receive_line(), is_last)) {
  }
  kill(process, SIGTERM);
  const Finished finished = finish(process);
  EXPECT_EQ(finished.status, 130);
  EXPECT_EQ(Json::parse(finished.out)["weights_hash"],
            Json::parse(cascore(train + "later.csv").out)["weights_hash"]);
  EXPECT_THAT(files(), testing::Contains("m.json"));
}

TEST_F(Live, AMissingTargetIsNamed) {
  write("renamed.csv", "x1,x2,power\n0.5,0.5,500\n");
  write("bare.csv", "x1,x2\n0.5,0.5\n");
  expect_refusal("stream net.json renamed.csv --model m.json", {"target column 'y'"});
  for (const std::string options : {"renamed.csv", "bare.csv --model m.json"}) {
    EXPECT_THAT(run("stream net.json " + options)["notes"].dump(), HasSubstr("target column 'y'"));
  }
  EXPECT_THAT(cascore("train table.csv --stream renamed.csv").err, HasSubstr("target column 'y'"));
  EXPECT_THAT(cascore("stream net.json later.csv").err, Not(HasSubstr("target column")));
}

TEST_F(Live, NoOutputReplacesAnInputHoweverItIsGiven) {
  const std::string table = read("table.csv");
  write("chip.toml", "lanes = 2\n");
  for (const char* command : {"train - --model table.csv <table.csv",
                              "train later.csv --test - --report table.csv <table.csv",
                              "stream net.json - --predictions table.csv <table.csv",
                              "stream net.json - --model table.csv <table.csv",
                              "sweep - --vary pool=1,2 --csv table.csv <table.csv",
                              "stream net.json table.csv --predictions - >>table.csv",
                              "predict net.json - <table.csv >>table.csv",
                              "stream net.json later.csv --chip chip.toml --model chip.toml",
                              "export net.json --format c --chip chip.toml -o chip.toml"}) {
    expect_refusal(command, {"already uses"});
  }
  EXPECT_TRUE(read("table.csv") == table);
  EXPECT_EQ(read("chip.toml"), "lanes = 2\n");
}

}  // namespace
}  // namespace cascore
