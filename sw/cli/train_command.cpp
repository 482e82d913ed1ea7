#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/cli/commands.h"
#include "sw/cli/console.h"
#include "sw/cli/summary.h"
#include "sw/data/builtin_problems.h"
#include "sw/run/interrupt.h"
#include "sw/run/run_json.h"
#include "sw/run/workers.h"
#include "tb/wave_file.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::int64_t kReplayCycles = 400;
constexpr std::int64_t kReplayLeadCycles = 350;

/// With several runs, `net.json` becomes `net-seed7.json`.
fs::path path_for(const TrainCommand& command, fs::path path, std::uint64_t seed) {
  if (command.runs == 1) return path;
  return path.replace_filename(
      fmt::format("{}-seed{}{}", path.stem().string(), seed, path.extension().string()));
}

/// Refuses, before any work, an output that cannot be written or that would destroy an input.
void check_outputs(const TrainCommand& command) {
  std::vector<fs::path> taken{command.data.data, command.data.validation.value_or(""),
                              command.data.test.value_or("")};
  if (is_builtin_problem(command.data.data)) taken.front().clear();
  const auto check = [&](const fs::path& path) {
    check_writable(path);
    for (const fs::path& other : taken) {
      std::error_code absent;
      if (fs::equivalent(path, other, absent) ||
          path.lexically_normal() == other.lexically_normal()) {
        throw InputError(
            fmt::format("{}: this run already uses that file; choose another name", path.string()));
      }
    }
  };
  const auto claim = [&](const fs::path& given) {
    for (int run = 0; run < command.runs; ++run)
      check(path_for(command, given, command.seed + run));
    taken.push_back(path_for(command, given, command.seed));
  };
  if (command.model) claim(*command.model);
  if (command.request.wave) {
    claim(command.request.wave->path);
    claim(WaveFile::layout_path(command.request.wave->path));
  }
}

std::string shell_word(const std::string& word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_./=:,+").find(letter) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string replay_command(const TrainCommand& command, const RunResult& result) {
  std::vector<std::string> words;
  std::ranges::transform(command.replay_words, std::back_inserter(words), shell_word);
  return fmt::format("{} --seed {} --wave mismatch.fst --wave-from {} --wave-cycles {}",
                     fmt::join(words, " "), result.seed,
                     std::max<std::int64_t>(result.mismatch->cycle - kReplayLeadCycles, 0),
                     kReplayCycles);
}

Json run_seed(const TrainCommand& command, const Problem& problem, std::uint64_t seed,
              bool shows_progress) {
  RunRequest request = command.request;
  request.default_goal = is_builtin_problem(command.data.data) ? Goal::kFit : Goal::kGeneralize;
  if (request.wave) request.wave->path = path_for(command, request.wave->path, seed);

  ProgressLine progress(shows_progress);
  const RunResult result =
      run(problem, request, seed, [&](int hidden, std::int64_t epochs, double rmse) {
        throw_if_interrupted();
        progress.show(seed, hidden, epochs, rmse);
      });

  Json json = to_json(result);
  json["files"] = Json::object();
  if (result.mismatch) json["mismatch"]["replay"] = replay_command(command, result);
  if (command.model && result.outcome) {
    const fs::path path = path_for(command, *command.model, seed);
    save_model(path, result.model(), {{"seed", seed}, {"settings", json["settings"]}});
    json["files"]["model"] = path.string();
  }
  if (result.wrote_wave) {
    json["files"]["wave"] = request.wave->path.string();
    json["files"]["layout"] = WaveFile::layout_path(request.wave->path).string();
  }
  return json;
}

}  // namespace

ExitStatus TrainCommand::execute() const {
  check_outputs(*this);
  const Problem problem = load_problem(data);
  NoteBoard notes;
  notes.post_all(problem.notes);

  defer_interrupts();
  const int processes = std::min(jobs.value_or(available_cores()), runs);
  ExitStatus status = kDone;
  RunTable table;
  const auto work = [&](int index) {
    throw_if_interrupted();
    return run_seed(*this, problem, seed + index, processes == 1);
  };
  for_each_in_parallel(runs, processes, work, [&](const Json& run) {
    notes.post_all(run["notes"]);
    if (run.contains("mismatch")) status = kMismatchOrFault;
    if (json) return print(run.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
    if (run["seed"] == seed) print(describe_setup(data.data, run));
    if (run.contains("mismatch")) return print(describe_mismatch(run));
    print(runs == 1 ? describe_run(run) : table.add(run));
  });
  print(table.close());
  return status;
}

}  // namespace cascore
