#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/run_files.h"
#include "app/cli/summary.h"
#include "app/report/page.h"
#include "app/report/sweep_report.h"
#include "app/sweep/ranking_text.h"
#include "app/sweep/slurm.h"
#include "app/sweep/sweep.h"
#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/data/builtin_problems.h"
#include "sw/run/interrupt.h"
#include "sw/run/sources.h"
#include "sw/run/workers.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* kThisProgram = "/proc/self/exe";

void check_files(const SweepCommand& command, const Sweep& sweep) {
  FileClaims claims;
  const DataOptions& data = command.data;
  for (const auto& table : {{data.data}, data.validation, data.test, command.stream}) {
    if (!table) continue;
    claims.reads_data(*table);
    if (command.slurm && !is_builtin_problem(*table) && !fs::is_regular_file(*table)) {
      throw InputError(*table + ": Slurm's tasks read the rows again, so give them in a file");
    }
  }
  for (const std::string& source : command.sources) claims.reads(source);
  for (const Sweep::Design& design : sweep.designs()) {
    for (const std::string& file : design.request.choices.files()) claims.reads(file);
  }
  if (command.journal) claims.reads(*command.journal);
  for (const auto& output : {command.csv, command.report}) {
    if (output) claims.writes(*output);
  }
}

Digest digest_inputs(const SweepCommand& command, const Problem& problem) {
  Digest digest;
  digest.add_file(kThisProgram);
  for (const std::string& word : std::span(command.replay_words).subspan(1)) digest.add(word);
  digest.add(problem);
  for (const std::string& source : command.sources) digest.add_file(source);
  if (command.stream) digest.add_file(*command.stream);
  return digest;
}

/// Runs the journal's pending runs, or only those of one shard, on this machine.
void run_here(const SweepCommand& command, const Sweep& sweep, Journal& journal) {
  std::vector<int> runs = sweep.pending(journal);
  if (command.shard) {
    std::erase_if(runs, [&](int run) { return run % *command.shards != *command.shard; });
  }
  ProgressLine progress(true);
  int done = 0;
  sweep.perform(runs, command.jobs.value_or(available_cores()), journal, [&] {
    ++done;
    if (progress.is_due()) progress.show(fmt::format("{} of {} runs done", done, runs.size()));
  });
}

void run_on_slurm(const SweepCommand& command, const Sweep& sweep, Journal& journal,
                  NoteBoard& notes) {
  const JobArray array(journal.folder());
  if (array.is_queued()) {
    notes.post("waiting for the Slurm tasks that this sweep submitted earlier");
    array.await();
    journal.read();
  }
  std::set<int> tasks;
  for (const int run : sweep.pending(journal)) tasks.insert(run % *command.slurm);
  if (tasks.empty()) return;

  std::vector<std::string> words = command.replay_words;
  words.front() = fs::read_symlink(kThisProgram);
  for (const std::string& axis : command.axes) words.insert(words.end(), {"--vary", axis});
  words.insert(
      words.end(),
      {"--seed", std::to_string(command.seed), "--runs", std::to_string(command.runs), "--journal",
       fs::absolute(journal.folder()), "--shards", std::to_string(*command.slurm)});
  notes.post(fmt::format("submitted Slurm job {}; Ctrl-C cancels it",
                         array.submit(words, tasks, command.slurm_options)));
  array.await();
}

void complete(const SweepCommand& command, const Sweep& sweep, Journal& journal, NoteBoard& notes) {
  const std::string folder = journal.folder().string();
  const std::vector<int> runs = sweep.runs();
  if (const std::size_t done = runs.size() - sweep.pending(journal).size(); done > 0) {
    notes.post(fmt::format("resuming: {} of {} runs are in {}", done, runs.size(), folder));
  }
  try {
    command.slurm ? run_on_slurm(command, sweep, journal, notes)
                  : run_here(command, sweep, journal);
  } catch (const Interrupted&) {
    notes.post(fmt::format("the finished runs are in {}; the same command goes on", folder));
    throw;
  }
  journal.read();
  const auto missing =
      std::ranges::count_if(runs, [&](int run) { return sweep.result(run, journal).is_null(); });
  if (missing > 0) {
    throw std::runtime_error(fmt::format(
        "{} of {} runs did not finish; any logs are in {}, and the same command tries those again",
        missing, runs.size(), folder));
  }
}

/// Posts the notes of each point's first run, and prints every run if --json asks.
void tell_runs(const SweepCommand& command, const Sweep& sweep, const Journal& journal,
               const Ranking& ranking, NoteBoard& notes) {
  for (int index = 0; index < std::ssize(ranking.points); ++index) {
    const PointResult& point = ranking.points[index];
    notes.post_all(sweep.result(index * command.runs, journal)["notes"]);
    for (int seed = 0; command.json && seed < command.runs; ++seed) {
      Json run{{"vary", Json::object()}};
      for (std::size_t key = 0; key < ranking.grid.keys.size(); ++key) {
        run["vary"][ranking.grid.keys[key]] = ranking.grid.points[index][key];
      }
      run.update(sweep.result(index * command.runs + seed, journal));
      run.update({{"area", point.area ? Json(*point.area) : Json()},
                  {"pareto", point.pareto},
                  {"smallest", point.smallest}});
      print(json_line(run));
    }
  }
}

void present(const SweepCommand& command, const Ranking& ranking) {
  const std::string lede =
      fmt::format("Means over seeds {} to {}{}.", command.seed, command.seed + command.runs - 1,
                  command.runs > 1 ? "; ± is half of a 95% confidence interval" : "");
  if (!command.json) {
    const std::string verdict = verdict_text(ranking);
    print(fmt::format("{}\n{}\n{}\n{}{}", table_text(columns_of(ranking)), lede,
                      front_text(ranking), verdict, verdict.empty() ? "" : "\n"));
  }
  if (command.csv) write_file(*command.csv, ranking_csv(ranking));
  if (command.report) write_report(*command.report, sweep_report(command.data.data, lede, ranking));
}

bool any_point_on(const Sweep& sweep, bool (*is_meant)(Engine)) {
  return std::ranges::any_of(sweep.designs(), [&](const Sweep::Design& design) {
    return design.settings && is_meant(design.settings->engine);
  });
}

double checked_max_error(const std::string& text, const Sweep& sweep, bool classifies) {
  if (!any_point_on(sweep, [](Engine engine) { return engine != Engine::kFloat; })) {
    throw InputError("--max-error chooses a chip, and --engine float has none");
  }
  return parse_max_error(text, classifies);
}

}  // namespace

ExitStatus SweepCommand::execute() const {
  if (shard && shard >= shards)
    throw InputError("--shard counts from 0, and must be below --shards");
  Ranking ranking;
  for (const std::string& axis : axes) ranking.grid.vary(axis);
  RunRequest common = request;
  common.default_goal = is_builtin_problem(data.data) ? Goal::kFit : Goal::kGeneralize;
  std::ranges::transform(sources, std::back_inserter(common.sources), load_source);
  const Problem problem = load_problem(data);
  const Sweep sweep(
      problem, common, ranking.grid, seed, runs, digest_inputs(*this, problem),
      stream.transform([&](const std::string& file) { return Sweep::Stream{file, data.read}; }));
  check_files(*this, sweep);
  ranking.seeds = runs;
  ranking.classifies = problem.schema.task == Task::kClassify;
  if (max_error) ranking.max_error = checked_max_error(*max_error, sweep, ranking.classifies);
  NoteBoard notes;
  notes.post_all(problem.notes);
  if (any_point_on(sweep, [](Engine engine) { return engine == Engine::kAnalog; })) {
    notes.post("an analog die is given the area and cycles of the digital chip of the same widths");
  }

  defer_interrupts();
  Journal record(journal.value_or("cascore-sweep-" + sweep.fingerprint()));
  if (!shard) record.lock();
  record.read();
  if (shard) {
    run_here(*this, sweep, record);
    return kDone;
  }
  complete(*this, sweep, record, notes);

  ranking.points = summarise(sweep, record);
  ranking.rank();
  const std::vector<std::string> refusals = refusal_texts(ranking);
  const bool has_results = refusals.size() < ranking.points.size();
  if (has_results) {
    notes.post_all(refusals);
    tell_runs(*this, sweep, record, ranking, notes);
    present(*this, ranking);
  }
  std::error_code still_open;
  if (!journal) fs::remove_all(record.folder(), still_open);
  if (!has_results) throw InputError(refusals.front());
  return kDone;
}

}  // namespace cascore
