#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/run_files.h"
#include "app/report/experiment_report.h"
#include "app/report/page.h"
#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/run/interrupt.h"
#include "sw/run/workers.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

std::string list_experiments() {
  std::string text = "Give one of these names, or a TOML file of your own:\n";
  for (const BuiltinExperiment& builtin : builtin_experiments()) {
    text += fmt::format("  {:<12} {}\n", builtin.name,
                        load_experiment(std::string(builtin.name)).title);
  }
  return text + "`cascore experiment NAME --print` writes its file, to start from.\n";
}

void check_files(const ExperimentCommand& command, const Experiment& experiment,
                 const StudyOptions& options) {
  FileClaims claims;
  if (experiment.folder) claims.reads(experiment.name);
  const std::filesystem::path own_folder = experiment.folder.value_or("");
  const auto claim_rows = [&](const DataSpec& rows) {
    for (const auto& table : {{rows.data}, rows.test}) {
      if (table) claims.reads(options.data_folder.value_or(own_folder) / *table);
    }
  };
  for (const TargetSpec& target : experiment.targets) claim_rows(target.rows);
  for (const auto& [name, source] : experiment.sources) {
    if (source.rows) claim_rows(*source.rows);
    if (source.file) claims.reads(own_folder / *source.file);
  }
  const auto claim_chip = [&](const Assignments& set) {
    for (const auto& [key, value] : set) {
      if (key != "chip" || !value.ends_with(".toml")) continue;
      claims.reads(value);
      claims.reads(own_folder / value);
    }
  };
  claim_chip(options.set);
  claim_chip(experiment.set);
  for (const Condition& condition : experiment.conditions) claim_chip(condition.set);
  for (const auto& output : {command.csv, command.report}) {
    if (output) claims.writes(*output);
  }
}

Experiment narrowed(Experiment experiment, const std::vector<std::string>& wanted) {
  std::vector<std::string> names;
  std::ranges::transform(experiment.conditions, std::back_inserter(names), &Condition::name);
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) > 0) continue;
    throw InputError(fmt::format("{} has no condition '{}'; it has '{}'", experiment.name, name,
                                 fmt::join(names, "', '")));
  }
  std::erase_if(experiment.conditions, [&](const Condition& condition) {
    return !wanted.empty() && std::ranges::count(wanted, condition.name) == 0;
  });
  return experiment;
}

void run_experiment(const ExperimentCommand& command, const Experiment& experiment) {
  StudyOptions options = command.study;
  options.jobs = command.jobs.value_or(available_cores());
  const char* usual_folder = std::getenv("CASCORE_DATA");
  if (!options.data_folder && !experiment.folder && usual_folder != nullptr) {
    options.data_folder = usual_folder;
  }
  check_files(command, experiment, options);
  const int runs = options.runs.value_or(experiment.runs);
  if (!command.json) {
    const std::string_view about = experiment.about;
    print(fmt::format("{}: seeds {} to {}\n{}{}\n", experiment.title, options.seed,
                      options.seed + runs - 1, about,
                      about.empty() || about.ends_with('\n') ? "" : "\n"));
  }

  defer_interrupts();
  NoteBoard notes;
  std::vector<Trial> trials;
  {
    ProgressLine progress(!command.json);
    trials = run_study(experiment, options, [&](const Json& run) {
      if (run["seed"] == options.seed) notes.post_all(run["notes"]);
      if (command.json) print(run.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
      if (!progress.is_due()) return;
      progress.show(fmt::format("{} of {} seeds done",
                                run["seed"].get<std::uint64_t>() - options.seed + 1, runs));
    });
  }
  if (!command.json) print(results_text(summarise(experiment, trials)));
  if (command.csv) write_file(*command.csv, trials_csv(trials));
  if (command.report) write_report(*command.report, experiment_report(experiment, trials));
}

}  // namespace

ExitStatus ExperimentCommand::execute() const {
  if (!name) {
    print(list_experiments());
  } else if (print_file) {
    print(experiment_text(*name));
  } else {
    run_experiment(*this, narrowed(load_experiment(*name), conditions));
  }
  return kDone;
}

}  // namespace cascore
