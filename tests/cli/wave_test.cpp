// Waveforms, read back: their windows and layouts, after a mismatch, and after Ctrl-C.

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/cli/command_line.h"
#include "tests/cli/waveform.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::int64_t kCycle = 10;
constexpr const char* kRtlHidden = "TOP.observe_hidden_o[15:0]";
constexpr const char* kTlmHidden = "chip.hidden[31:0]";

class Wave : public CommandLine {
 protected:
  /// FST goes through GTKWave's own converter.
  Waveform load(const std::string& name) {
    if (name.ends_with(".vcd")) return Waveform(read(name));
    const Finished converted = shell("fst2vcd " + name);
    EXPECT_EQ(converted.status, 0) << converted.err;
    return Waveform(converted.out);
  }

  Waveform record(const std::string& arguments, const std::string& name = "w.fst") {
    run("train " + arguments + " --wave " + name);
    return load(name);
  }
};

/// The parameter is the engine.
class EachEngine : public Wave, public testing::WithParamInterface<std::string> {
 protected:
  /// Starts runs that would take minutes, and sends SIGINT once `waves` files are being written.
  Finished interrupt(const std::string& options, int waves, bool whole_group) {
    const pid_t process =
        start("train parity16 --pool 64 --set score_threshold=0 --wave-from 0" + engine_ + options);
    const auto begun = [&] {
      return std::ranges::count_if(files(),
                                   [](const auto& name) { return name.ends_with(".fst"); });
    };
    for (int naps = 0; naps < 3000 && begun() < waves; ++naps) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    kill(whole_group ? -process : process, SIGINT);
    Finished finished = finish(process);
    EXPECT_NE(kill(-process, 0), 0) << "a worker is left";
    return finished;
  }

  const std::string engine_ = " --engine " + GetParam();
  const std::string hidden_ = GetParam() == "rtl" ? kRtlHidden : kTlmHidden;
};

TEST_P(EachEngine, FstAndVcdHoldTheSameWindowOfCycles) {
  const std::string arguments = "parity3 --wave-from 1000 --wave-cycles 300" + engine_;
  const Waveform fst = record(arguments);
  EXPECT_GE(fst.first_time(), 1000 * kCycle);
  EXPECT_LT(fst.first_time(), 1001 * kCycle);
  EXPECT_EQ(fst.last_time(), 1300 * kCycle);
  EXPECT_TRUE(record(arguments, "w.vcd") == fst);
  EXPECT_THAT(files(), ElementsAre("w.fst", "w.gtkw", "w.vcd"));
}

TEST_P(EachEngine, LayoutNamesTheFileAndOnlySignalsInIt) {
  for (const char* descent : {"", " --set descent=whole_net --set max_rounds=1"}) {
    const Waveform wave = record("parity3 --wave-from 0 --wave-cycles 50" + engine_ + descent);
    const std::vector<std::string> lines = lines_of(read("w.gtkw"));
    const std::filesystem::path folder = std::filesystem::canonical(path(""));
    EXPECT_EQ(lines.at(0), "[dumpfile] \"" + (folder / "w.fst").string() + "\"");
    EXPECT_EQ(lines.at(1), "[savefile] \"" + (folder / "w.gtkw").string() + "\"");
    int signals = 0;
    for (const std::string& line : lines) {
      if (line.find_first_of("[@-*") == 0) continue;
      EXPECT_TRUE(wave.has(line)) << line;
      ++signals;
    }
    EXPECT_GE(signals, 10);
  }
}

TEST_P(EachEngine, ANeuronsWindowShowsItsAddition) {
  const Waveform wave = record(
      "parity5 --set score_threshold=0 --max-hidden 3 --wave-from neuron:3 --wave-cycles 2000" +
      engine_);
  EXPECT_EQ(wave.number(hidden_, wave.first_time()), 2);
  EXPECT_EQ(wave.number(hidden_, wave.last_time()), 3);
}

TEST_P(EachEngine, AWindowPastTheEndStopsWithTheRunAndChangesNothing) {
  const nlohmann::json plain = run("train parity2" + engine_);
  const auto cycles = plain.at("cycles").get<std::int64_t>();
  const nlohmann::json traced =
      run("train parity2 --wave w.fst --wave-from " + std::to_string(cycles - 20) + engine_);
  EXPECT_EQ(load("w.fst").last_time(), cycles * kCycle);
  EXPECT_EQ(traced.at("weights_hash"), plain.at("weights_hash"));
  EXPECT_EQ(traced.at("cycles"), cycles);
  expect_refusal("train parity2 --wave w.fst --wave-from " + std::to_string(cycles) + engine_,
                 {"beyond the end"});
}

TEST_P(EachEngine, EachSeedGetsItsOwnFiles) {
  runs("train parity2 --runs 2 --jobs 2 --wave w.vcd --wave-cycles 50" + engine_);
  EXPECT_THAT(files(), ElementsAre("w-seed1.gtkw", "w-seed1.vcd", "w-seed2.gtkw", "w-seed2.vcd"));
  EXPECT_TRUE(record("parity2 --seed 2 --wave-cycles 50" + engine_) == load("w-seed2.vcd"));
}

TEST_P(EachEngine, AFullDiskIsReported) {
  for (const std::string name : {"w.vcd", "w.fst"}) {
    ASSERT_EQ(shell("ln -s /dev/full " + name).status, 0);
    expect_refusal("train parity2 --wave-cycles 50 --wave " + name + engine_,
                   {name, "No space left"});
  }
}

// A limit on the size of files cuts them short as a full disk does: first the writer's scratch
// files, then the FST, and last the VCD that is made from it.
TEST_P(EachEngine, ADiskThatFillsOnTheWayIsReportedAndTheOldFileSurvives) {
  constexpr std::size_t kBlockBytes = 512;
  for (const std::string name : {"w.vcd", "w.fst"}) {
    const std::string train = "train parity4 --wave-cycles 1500 --wave " + name + engine_;
    run(train);
    const std::string old = read(name);
    for (std::size_t blocks = (old.size() - 100) / kBlockBytes; blocks > 0; blocks /= 4) {
      const Finished finished = shell("trap '' XFSZ; ulimit -f " + std::to_string(blocks) +
                                      "; exec '" CASCORE_PROGRAM "' " + train);
      EXPECT_EQ(finished.status, 2) << name << " in " << blocks;
      EXPECT_THAT(finished.err, testing::HasSubstr(name + ": cannot write"));
      EXPECT_TRUE(read(name) == old);
    }
  }
  EXPECT_THAT(files(), ElementsAre("w.fst", "w.gtkw", "w.vcd"));
}

TEST_P(EachEngine, CtrlCLeavesAReadableWaveform) {
  const Finished finished = interrupt(" --wave w.fst --wave-cycles 1000000000", 1, true);
  EXPECT_EQ(finished.status, 130) << finished.err;
  // Whether a neuron is finished in time for a checkpoint depends on the machine.
  ASSERT_THAT(files(), testing::AnyOf(ElementsAre("w.fst", "w.gtkw"),
                                      ElementsAre("cascore.checkpoint", "w.fst", "w.gtkw")));
  const Waveform wave = load("w.fst");
  EXPECT_GT(wave.last_time(), wave.first_time());
  EXPECT_EQ(wave.number(hidden_, wave.first_time()), 0);
}

TEST_P(EachEngine, CtrlCLeavesAReadableWaveformFromEachWorker) {
  for (const bool whole_group : {true, false}) {
    const Finished finished =
        interrupt(" --runs 4 --jobs 2 --wave w.vcd --wave-cycles 500", 2, whole_group);
    EXPECT_EQ(finished.status, 130) << finished.err;
    ASSERT_THAT(files(), ElementsAre("w-seed1.gtkw", "w-seed1.vcd", "w-seed2.gtkw", "w-seed2.vcd"));
    EXPECT_EQ(load("w-seed1.vcd").last_time(), 500 * kCycle);
    EXPECT_EQ(load("w-seed2.vcd").last_time(), 500 * kCycle);
    shell("rm w-seed*");
  }
}

INSTANTIATE_TEST_SUITE_P(Wave, EachEngine, testing::Values("tlm", "rtl"),
                         [](const auto& info) { return info.param; });

TEST_F(Wave, EventsComeAQuarterIntoTheirWindow) {
  const auto expect_pass_begins = [&](const std::string& moment, const std::string& pass) {
    Waveform wave = record("spirals --max-hidden 3 --wave-cycles 400 --wave-from " + moment);
    const std::int64_t event = wave.first_time() + 100 * kCycle;
    EXPECT_EQ(wave.text("chip.pass[79:0]", event), pass) << moment;
    EXPECT_NE(wave.text("chip.pass[79:0]", event - 1), pass) << moment;
    return wave;
  };
  expect_pass_begins("epoch:1", "outputs");
  expect_pass_begins("neuron:1", "install");
  const Waveform pool = expect_pass_begins("pool:2", "residuals");
  EXPECT_EQ(pool.number(kTlmHidden, pool.last_time()), 1);
  const Waveform epoch = record("spirals --max-hidden 3 --wave-cycles 400 --wave-from epoch:40");
  EXPECT_EQ(epoch.number("chip.epoch[31:0]", epoch.first_time()), 39);
  EXPECT_EQ(epoch.number("chip.epoch[31:0]", epoch.last_time()), 40);
}

TEST_F(Wave, TlmRecordsAWholeRunByDefault) {
  const nlohmann::json result = run("train parity5 --wave w.fst");
  const Waveform wave = load("w.fst");
  EXPECT_EQ(wave.text("chip.pass[79:0]", 0), "solve");
  EXPECT_EQ(wave.last_time(), result.at("cycles").get<std::int64_t>() * kCycle);
  EXPECT_EQ(wave.number("chip.epoch[31:0]", wave.last_time()), result.at("epochs"));
  EXPECT_EQ(wave.number(kTlmHidden, wave.last_time()), result.at("hidden"));
}

TEST_F(Wave, WholeNetDescentHasTheSameEvents) {
  write_table("table.csv", 100, 2);
  const std::string job = "table.csv --set descent=whole_net --set first_neurons=4 --max-hidden 8";
  const auto expect_pass_begins = [&](const std::string& moment, const std::string& pass) {
    const Waveform wave = record(job + " --wave-cycles 400 --wave-from " + moment);
    const std::int64_t event = wave.first_time() + 100 * kCycle;
    EXPECT_EQ(wave.text("chip.pass[79:0]", event), pass) << moment;
    EXPECT_NE(wave.text("chip.pass[79:0]", event - 1), pass) << moment;
    return std::pair(wave.number("chip.epoch[31:0]", event), wave.number(kTlmHidden, event));
  };
  EXPECT_EQ(expect_pass_begins("epoch:3", "epoch").first, 3);
  EXPECT_EQ(expect_pass_begins("pool:6", "save").second, 4);
  EXPECT_EQ(expect_pass_begins("neuron:6", "load").second, 8);
  expect_refusal("train " + job + " --wave w.fst --wave-from neuron:9", {"beyond the end"});

  const nlohmann::json result = run("train " + job + " --wave w.fst");
  EXPECT_EQ(load("w.fst").last_time(), result.at("cycles").get<std::int64_t>() * kCycle);
}

TEST_F(Wave, EachRowOfAnEpochIsReadBeforeItsSweep) {
  write_table("table.csv", 100, 2);
  const Waveform wave =
      record("table.csv --set descent=whole_net --wave-from epoch:2 --wave-cycles 800");
  constexpr std::uint64_t kRowBytes = 2 * (1 + 1 + 1 + 2);
  std::vector<std::uint64_t> bases;
  for (std::int64_t time = wave.first_time() + 201 * kCycle; time < wave.last_time();
       time += kCycle) {
    const std::uint64_t row = wave.number("chip.row[31:0]", time);
    if (row == wave.number("chip.row[31:0]", time - kCycle)) continue;
    bases.push_back(wave.number("chip.read_address[31:0]", time - kCycle) - row * kRowBytes);
  }
  ASSERT_GT(bases.size(), 10);
  EXPECT_THAT(bases, testing::Each(bases.front()));
}

TEST_F(Wave, RtlRecordsTheFirstNeuronByDefault) {
  const Waveform wave = record("spirals --max-hidden 1 --engine rtl");
  EXPECT_EQ(wave.number(kRtlHidden, wave.first_time()), 0);
  EXPECT_EQ(wave.number(kRtlHidden, wave.last_time()), 1);
  EXPECT_LT(read("w.fst").size(), 2'000'000);
}

TEST_F(Wave, AnInjectedFaultIsReportedAndSavesNoModel) {
  const Finished finished = cascore("verify spirals --inject --model net.json");
  EXPECT_EQ(finished.status, 1);
  for (const char* part : {"MISMATCH", "cycle", "phase candidates", "epoch", "neuron 1", "weight 0",
                           "gradient sum", "1 LSB", "replay"}) {
    EXPECT_THAT(finished.out, HasSubstr(part));
  }
  EXPECT_THAT(files(), testing::IsEmpty());
}

TEST_F(Wave, TheReplayCommandRepeatsAMismatchAndShowsIt) {
  write_table("Ann's table.csv", 80, 3);
  const nlohmann::json second =
      runs(
          "verify \"Ann's table.csv\" --inject --ignore x2 --pool 3 --set latency=9 --set window=3 "
          "--runs 2 --jobs 2",
          1)
          .at(1);
  EXPECT_EQ(second.at("mismatches"), 1);
  const nlohmann::json& mismatch = second.at("mismatch");

  const Finished replay = shell(mismatch.at("replay").get<std::string>() + " --json");
  ASSERT_EQ(replay.status, 1) << replay.err;
  EXPECT_EQ(nlohmann::json::parse(replay.out).at("mismatch"), mismatch);

  const Waveform wave = load("mismatch.fst");
  const std::int64_t time = mismatch.at("cycle").get<std::int64_t>() * kCycle + kCycle / 2;
  ASSERT_LE(time, wave.last_time());
  EXPECT_EQ(wave.number("TOP.observe_sum_valid_o", time), 1);
  EXPECT_EQ(static_cast<std::int64_t>(wave.number("TOP.observe_sum_o[63:0]", time)),
            std::stoll(mismatch.at("rtl").get<std::string>(), nullptr, 16));
}

}  // namespace
}  // namespace cascore
