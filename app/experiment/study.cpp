#include "app/experiment/study.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "app/experiment/backprop.h"
#include "app/experiment/data_set.h"
#include "app/run/run_json.h"
#include "sw/base/input_error.h"
#include "sw/run/defaults.h"
#include "sw/run/interrupt.h"
#include "sw/run/sources.h"
#include "sw/run/workers.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;
using Sources = std::map<std::string, SourceModel>;

/// A source must not start from the weights of the target, or of another source.
std::uint64_t seed_for_source(std::uint64_t seed, const std::string& name) {
  const std::string key = fmt::format("{} {}", seed, name);
  const std::vector<unsigned char> bytes(key.begin(), key.end());
  std::array<std::uint32_t, 1> mixed{};
  std::seed_seq(bytes.begin(), bytes.end()).generate(mixed.begin(), mixed.end());
  return mixed.front();
}

void stop_if_interrupted(int /*hidden*/, std::int64_t /*epochs*/, double /*rmse*/) {
  throw_if_interrupted();
}

/// Says which part of the experiment an InputError from `work` belongs to.
template <typename Work>
auto within(std::string_view kind, const std::string& name, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} '{}': {}", kind, name, error.what()));
  }
}

Json backprop_run(const BackpropSpec& spec, const Problem& problem, const RunRequest& request,
                  std::uint64_t seed) {
  const Settings settings = resolve_settings(request.choices, problem, {request.default_goal});
  const Prepared prepared = prepare(problem, settings.preparation(), seed);
  const BackpropResult result = learn_by_backprop(spec, prepared, seed);
  Json json{{"seed", seed},
            {"settings",
             {{"algo", "backprop"},
              {"rate", spec.rate},
              {"max_epochs", spec.max_epochs},
              {"patience", spec.patience},
              {"task", prepared.encoding.task == Task::kClassify ? "classify" : "regress"}}},
            {"hidden", spec.hidden},
            {"recruits", Json::array()},
            {"epochs", result.epochs}};
  json.update(to_json(result.errors));
  json["seconds"] = result.seconds;
  json["notes"] = prepared.notes;
  return json;
}

Trial trial_of(const Json& run) {
  const auto error = [&](const char* key) {
    return run[key].is_null() ? std::nullopt : std::optional(run[key].get<double>());
  };
  Trial trial;
  trial.target = run["target"];
  trial.condition = run["condition"];
  trial.seed = run["seed"];
  trial.classifies = run["settings"]["task"] == "classify";
  if (run["settings"].value("goal", "") == "fit") trial.solved = run["solved"].get<bool>();
  trial.epochs = run["epochs"];
  trial.hidden = run["hidden"];
  for (const Json& recruit : run["recruits"]) {
    if (recruit.contains("source")) trial.recruited.push_back(recruit["source"]);
  }
  trial.train_error = error("train_error");
  trial.test_error = error("test_error");
  trial.seconds = run["seconds"];
  return trial;
}

/// An experiment with its files read.
class Study {
 public:
  Study(const Experiment& experiment, const StudyOptions& options)
      : experiment_(experiment), options_(options) {
    const auto folder = options.data_folder ? options.data_folder : experiment.folder;
    for (const TargetSpec& target : experiment.targets) {
      within("target", target.name, [&] { targets_.emplace_back(target.rows, folder); });
    }
    for (const auto& named : experiment.sources) {
      within("source", named.first, [&] { load(named.first, named.second, folder); });
    }
  }

  /// Every run of one seed.
  [[nodiscard]] Json run_seed(std::uint64_t seed) const {
    Sources ready = given_;
    Json runs = Json::array();
    for (std::size_t t = 0; t < targets_.size(); ++t) {
      const std::string& target = experiment_.targets[t].name;
      const Problem problem = targets_[t].problem_for(seed);
      for (const Condition& condition : experiment_.conditions) {
        if (std::ranges::count(condition.targets, target) == 0) continue;
        Json json{{"target", target}, {"condition", condition.name}};
        json.update(within("condition", condition.name, [&] {
          const RunRequest request = request_for(problem, targets_[t].default_goal(), condition.set,
                                                 condition.sources, seed, ready);
          return condition.backprop ? backprop_run(*condition.backprop, problem, request, seed)
                                    : to_json(run(problem, request, seed, stop_if_interrupted));
        }));
        if (!condition.backprop) note_idle_settings(json);
        for (const std::string& note : problem.notes) json["notes"].push_back(note);
        runs.push_back(std::move(json));
      }
    }
    return runs;
  }

 private:
  void note_idle_settings(Json& run) const {
    for (const auto& [key, value] : options_.set) {
      if (run["settings"].contains(key)) continue;
      run["notes"].push_back(
          fmt::format("{} has no effect on condition {}", key, run["condition"].dump()));
    }
  }

  void load(const std::string& name, const SourceSpec& source,
            const std::optional<std::filesystem::path>& data_folder) {
    if (source.rows) {
      source_rows_.try_emplace(name, *source.rows, data_folder);
    } else if (source.rules) {
      std::istringstream text(*source.rules);
      given_[name] = rule_source(name, parse_rules(text, "its rules"));
    } else {
      given_[name] = load_source(experiment_.folder.value_or("") / source.file.value());
      given_[name].name = name;
    }
  }

  /// A setting that all runs share reaches only those on which it has an effect.
  [[nodiscard]] Choices choices_for(const Assignments& own, const Problem& problem,
                                    const Occasion& occasion) const {
    Assignments all{{"engine", "float"}};
    for (const Assignments* level : {&experiment_.set, &own, &options_.set}) {
      for (const auto& [key, value] : *level) all[key] = value;
    }
    // Only the file may change what a condition is, since its name says so.
    const bool names_descent = experiment_.set.contains("descent") || own.contains("descent");
    const char* without_sources = names_descent ? "cbp" : "cc";
    all.try_emplace("algo", occasion.has_sources ? "kbcc" : without_sources);
    const Assignments used =
        to_assignments(resolve_settings(Choices().over(all), problem, occasion));
    Choices choices;
    for (const auto& [key, value] : all) {
      if (used.contains(key) || own.contains(key)) choices.set(key, value);
    }
    return choices;
  }

  /// Learns those of `sources` that are not yet `ready`.
  RunRequest request_for(const Problem& problem, Goal goal, const Assignments& own,
                         const std::vector<std::string>& sources, std::uint64_t seed,
                         Sources& ready) const {
    RunRequest request;
    request.default_goal = goal;
    request.choices = choices_for(own, problem, {goal, !sources.empty()});
    for (const std::string& name : sources) {
      if (!ready.contains(name)) learn_source(name, seed, ready);
      request.sources.push_back(ready.at(name));
    }
    return request;
  }

  void learn_source(const std::string& name, std::uint64_t seed, Sources& ready) const {
    const SourceSpec& spec = experiment_.sources.at(name);
    const DataSet& rows = source_rows_.at(name);
    // The rows are dealt as for a target, so that one on the same data keeps its test rows unseen.
    const Problem problem = rows.problem_for(seed);
    Model model = within("source", name, [&] {
      const RunRequest request =
          request_for(problem, rows.default_goal(), spec.set, spec.sources, seed, ready);
      return run(problem, request, seed_for_source(seed, name), stop_if_interrupted).model();
    });
    ready[name] = {name, [model](const Encoding& /*target*/) { return model; }};
  }

  const Experiment& experiment_;
  const StudyOptions& options_;
  std::vector<DataSet> targets_;
  std::map<std::string, DataSet> source_rows_;
  Sources given_;  // rules and saved models, which are the same for every seed
};

}  // namespace

std::vector<Trial> run_study(const Experiment& experiment, const StudyOptions& options,
                             const RunListener& on_run) {
  const Study study(experiment, options);
  std::vector<Trial> trials;
  for_each_in_parallel(
      options.runs.value_or(experiment.runs), options.jobs,
      [&](int index) { return study.run_seed(options.seed + index); },
      [&](const Json& runs) {
        for (const Json& run : runs) {
          trials.push_back(trial_of(run));
          if (on_run) on_run(run);
        }
      });
  return trials;
}

}  // namespace cascore
