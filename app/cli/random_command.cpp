#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/run_files.h"
#include "app/cli/summary.h"
#include "app/run/run_json.h"
#include "sw/base/input_error.h"
#include "sw/run/interrupt.h"
#include "sw/run/workers.h"
#include "tb/random_case.h"
#include "tb/waveforms/rtl_wave.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::uint64_t kLargestSeed = 0xffffffff;

/// The chip of every job, if the user chose one.
std::optional<Chip> chosen_chip(const Choices& choices) {
  bool chosen = false;
  for (const std::string& key : setting_keys()) {
    if (!choices.has(key) || key == "engine") continue;
    if (key != "chip" && !is_chip_parameter(key)) {
      throw InputError(fmt::format("--random draws {} itself; only the chip can be set", key));
    }
    chosen = true;
  }
  return chosen ? std::optional(choices.applied_to({}).chip) : std::nullopt;
}

void check_options(const TrainCommand& command, int count) {
  const Watch& watch = command.request.watch;
  watch.check(command.request.choices.applied_to({}));
  if (command.seed + count - 1 > kLargestSeed) {
    throw InputError(fmt::format("the seeds of --random end at {}", kLargestSeed));
  }
  if (!watch.wave) return;
  if (count > 1) throw InputError("a waveform shows one job; give --random 1 and its --seed");
  FileClaims claims;
  claims.writes(watch.wave->path);
  claims.writes(WaveFile::layout_path(watch.wave->path));
}

Json run_seed(const TrainCommand& command, const std::optional<Chip>& chip, std::uint32_t seed) {
  const Watch& watch = command.request.watch;
  RandomCase random = RandomCase::draw(seed, chip);
  random.stalls = random.stalls || watch.stalls;
  std::optional<RtlWave> wave;
  Bench bench;
  if (watch.wave) {
    const std::int64_t cycles = watch.wave->cycles.value_or(WaveWindow::kDefaultCycles);
    const Moment from = watch.wave->from.value_or(Moment{});
    if (from.kind != Moment::Kind::kCycle) {
      throw InputError("with --random, give --wave-from a cycle");
    }
    bench.probes.push_back(
        &wave.emplace(watch.wave->path, WaveWindow{from.number, from.number + cycles}));
  }
  Cover cover;
  const Verification found = run_case(random, cover, bench);

  Json json{{"seed", seed},
            {"job", random.describe()},
            {"cycles", found.cycles()},
            {"matched", found.matched},
            {"mismatches", found.mismatch ? 1 : 0},
            {"cover", cover.hits},
            {"files", Json::object()}};
  if (found.mismatch) json["mismatch"] = to_json(*found.mismatch);
  std::vector<std::string> words = command.replay_words;
  words.insert(words.end(), {"--random", "1", "--seed", std::to_string(seed)});
  EngineResult watched;
  watched.mismatch = found.mismatch;
  watched.wrote_wave = wave && wave->finish();
  add_watch_results(json, watched, watch, words);
  return json;
}

struct Tally {
  std::vector<std::int64_t> cycles;
  std::int64_t matched = 0;
  int mismatches = 0;
  Cover cover;

  void add(const Json& run) {
    cycles.push_back(run["cycles"]);
    matched += run["matched"].get<std::int64_t>();
    mismatches += run["mismatches"].get<int>();
    cover += {run["cover"]};
  }

  [[nodiscard]] std::string describe() const {
    constexpr std::size_t kMostShown = 8;
    const std::int64_t total = std::accumulate(cycles.begin(), cycles.end(), std::int64_t{0});
    std::string text = fmt::format(
        "{} of {} random jobs matched\n"
        "  events     {} compared\n"
        "  cycles     {} in all, {} on average, {} at most\n",
        fmt::group_digits(cycles.size() - mismatches), fmt::group_digits(cycles.size()),
        fmt::group_digits(matched), fmt::group_digits(total),
        fmt::group_digits(total / std::ssize(cycles)), fmt::group_digits(std::ranges::max(cycles)));
    const std::vector<std::string> missed = cover.missed();
    text += fmt::format("  cover      {} of {} points hit\n", cover.hits.size() - missed.size(),
                        cover.hits.size());
    if (missed.size() > kMostShown) return text;
    for (const std::string& point : missed) text += fmt::format("  not hit    {}\n", point);
    return text;
  }
};

}  // namespace

ExitStatus verify_random_jobs(const TrainCommand& command, int count) {
  const std::optional<Chip> chip = chosen_chip(command.request.choices);
  check_options(command, count);
  // Builds the RTL of a chip file once, before there are workers.
  if (chip) make_core(*chip, 1);

  defer_interrupts();
  Tally tally;
  const auto work = [&](int index) {
    throw_if_interrupted();
    return run_seed(command, chip, command.seed + index);
  };
  {
    ProgressLine progress(!command.json);
    for_each_in_parallel(count, command.jobs.value_or(available_cores()), work, [&](Json run) {
      tally.add(run);
      if (command.json) {
        const std::map<std::string, std::int64_t> hits = run["cover"];
        run["cover"] = Json::array();
        for (const auto& [point, hit] : hits) {
          if (hit > 0) run["cover"].push_back(point);
        }
        return print(json_line(run));
      }
      if (run.contains("mismatch")) {
        print(fmt::format("{}  job        {}\n", describe_mismatch(run),
                          run["job"].get<std::string>()));
      }
      if (progress.is_due()) progress.show(fmt::format("job {} of {}", tally.cycles.size(), count));
    });
  }
  if (!command.json) print(tally.describe());
  return tally.mismatches > 0 ? kMismatchOrFault : kDone;
}

}  // namespace cascore
