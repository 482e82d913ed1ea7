#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/model_inputs.h"
#include "app/cli/run_files.h"
#include "app/cli/summary.h"
#include "app/report/page.h"
#include "app/report/run_report.h"
#include "app/run/run_json.h"
#include "sw/base/input_error.h"
#include "sw/data/builtin_problems.h"
#include "sw/run/interrupt.h"
#include "sw/run/resume.h"
#include "sw/run/row_feed.h"
#include "sw/run/sources.h"
#include "sw/run/workers.h"
#include "tb/waveforms/wave_file.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// How long Ctrl-C waits for a neuron boundary, unless the user has named a checkpoint.
constexpr std::chrono::seconds kCheckpointGrace{5};

/// Says that the run is winding down, and gives up on a checkpoint that nobody asked for.
void await_checkpoint(const TrainCommand& command, NoteBoard& notes) {
  notes.post("finishing this neuron to save a checkpoint; Ctrl-C again abandons the run");
  if (command.checkpoint || time_winding_down() < kCheckpointGrace) return;
  notes.post("no checkpoint, since the neuron takes long; with --checkpoint FILE, Ctrl-C waits");
  throw Interrupted();
}

/// With several runs, `net.json` becomes `net-seed7.json`.
fs::path path_for(const TrainCommand& command, fs::path path, std::uint64_t seed) {
  if (command.runs == 1) return path;
  return path.replace_filename(
      fmt::format("{}-seed{}{}", path.stem().string(), seed, path.extension().string()));
}

void check_files(const TrainCommand& command) {
  if (command.stream && is_live(*command.stream) &&
      (command.runs > 1 || (command.stream == "-" && command.data.data == "-"))) {
    throw InputError("a pipe or standard input can be read only once; give --stream a file");
  }
  FileClaims claims;
  for (const auto& data :
       {{command.data.data}, command.data.validation, command.data.test, command.stream}) {
    if (data) claims.reads_data(*data);
  }
  for (const std::string& source : command.sources) claims.reads(source);
  for (const std::string& file : command.request.choices.files()) claims.reads(file);
  const auto claim = [&](const fs::path& given) {
    for (int run = 1; run < command.runs; ++run) {
      claims.check(path_for(command, given, command.seed + run));
    }
    claims.writes(path_for(command, given, command.seed));
  };
  // A resumed run may replace its checkpoint by a later one.
  if (command.checkpoint) claim(*command.checkpoint);
  if (command.resume) claims.reads(*command.resume);
  if (command.model) claim(*command.model);
  if (command.report) claim(*command.report);
  if (const auto& wave = command.request.watch.wave) {
    claim(wave->path);
    claim(WaveFile::layout_path(wave->path));
  }
}

Checkpoint checked_checkpoint(const std::string& path) {
  Checkpoint checkpoint = load_checkpoint(path);
  try {
    std::ignore = Choices().over(checkpoint.settings);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
  return checkpoint;
}

/// A name in the current folder that destroys nothing.
fs::path spare_checkpoint_path() {
  fs::path path = "cascore.checkpoint";
  for (int number = 2; fs::exists(path); ++number)
    path = fmt::format("cascore-{}.checkpoint", number);
  return path;
}

Json run_seed(const TrainCommand& command, RunRequest request, const Problem& problem,
              std::uint64_t seed, bool shows_progress) {
  if (auto& wave = request.watch.wave) wave->path = path_for(command, wave->path, seed);
  NoteBoard notes;
  std::optional<RowFeed> feed;
  const Encoding* streamed = nullptr;  // Set once growth has ended.
  if (command.stream) {
    const auto on_columns = [&](const Table& table) {
      check_for_targets(*streamed, table, false, notes);
    };
    feed.emplace(*command.stream, command.data.read, false,
                 RowFeed::Listener{on_columns,
                                   [](const std::string& fault) { tell_note("skipped " + fault); },
                                   std::bind_front(&NoteBoard::post, &notes)});
    const auto next_rows = [&](const Encoding& encoding, std::size_t most) {
      streamed = &encoding;
      return feed->next(encoding, most);
    };
    request.stream = {.next_rows = next_rows,
                      .live = is_live(*command.stream),
                      .check = std::bind_front(check_rows, *command.stream, command.data.read)};
  }

  ProgressLine progress(shows_progress);
  const RunResult result =
      run(problem, request, seed, [&](int hidden, std::int64_t epochs, double rmse) {
        throw_if_interrupted();
        if (asked_to_wind_down() && streamed == nullptr) return await_checkpoint(command, notes);
        if (!progress.is_due()) return;
        progress.show(fmt::format("seed {}: {} neurons, epoch {}, output RMSE {:.4f}", seed, hidden,
                                  epochs, rmse));
      });

  Json json = to_json(result);
  if (request.pause_at > 0 && !result.checkpoint) {
    json["notes"].push_back("the run ended before --checkpoint-at, so there is no checkpoint");
  }
  if (feed) json["bad_rows"] = feed->bad_rows();
  json["files"] = Json::object();
  if (result.checkpoint) {
    const fs::path path =
        command.checkpoint ? path_for(command, *command.checkpoint, seed) : spare_checkpoint_path();
    save_checkpoint(path, *result.checkpoint);
    json["files"]["checkpoint"] = path.string();
  }
  // Half a run's net must not replace a finished model unless the pause was planned.
  if (command.model && result.outcome && !(result.checkpoint && asked_to_wind_down())) {
    const fs::path path = path_for(command, *command.model, seed);
    save_model(path, result.model(), {{"seed", result.seed}, {"settings", json["settings"]}});
    json["files"]["model"] = path.string();
  }
  std::vector<std::string> words = command.replay_words;
  if (!command.resume) words.insert(words.end(), {"--seed", std::to_string(seed)});
  add_watch_results(json, result, request.watch, words);
  if (command.report) {
    const fs::path path = path_for(command, *command.report, seed);
    const std::string& data = command.data.data;
    const std::string summary = describe_setup(data, json) +
                                (result.mismatch ? describe_mismatch(json) : describe_run(json));
    write_report(path, run_report(data, problem.notes, result, json, summary));
    json["files"]["report"] = path.string();
  }
  return json;
}

}  // namespace

ExitStatus TrainCommand::execute() const {
  check_files(*this);
  RunRequest common = request;
  common.watch.record = report.has_value();
  common.default_goal = is_builtin_problem(data.data) ? Goal::kFit : Goal::kGeneralize;
  std::ranges::transform(sources, std::back_inserter(common.sources), load_source);
  std::optional<Checkpoint> resumed;
  if (resume) common.resume = &resumed.emplace(checked_checkpoint(*resume));
  const Problem problem = resumed ? load_problem_to_resume(data, *resumed) : load_problem(data);
  NoteBoard notes;
  notes.post_all(problem.notes);

  defer_interrupts(runs == 1);
  if (runs == 1) common.wants_pause = asked_to_wind_down;
  const int processes = std::min(jobs.value_or(available_cores()), runs);
  ExitStatus status = kDone;
  RunTable table;
  bool first = true;
  const auto work = [&](int index) {
    throw_if_interrupted();
    return run_seed(*this, common, problem, seed + index, processes == 1);
  };
  for_each_in_parallel(runs, processes, work, [&](const Json& run) {
    notes.post_all(run["notes"]);
    if (run.contains("mismatch")) status = kMismatchOrFault;
    if (json) return print(json_line(run));
    if (std::exchange(first, false)) print(describe_setup(data.data, run));
    if (run.contains("mismatch")) return print(describe_mismatch(run));
    print(runs == 1 ? describe_run(run) : table.add(run));
  });
  print(table.close());
  return status == kDone && asked_to_wind_down() ? kInterrupted : status;
}

}  // namespace cascore
