#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sw/data/schema.h"

namespace cascore {

// An experiment as its file describes it. docs/experiments.md gives the keys.

inline constexpr int kMaxRuns = 1'000'000;

/// The values of settings, by key.
using Assignments = std::map<std::string, std::string>;

/// Adds `KEY=VALUE`. Throws InputError unless it is a valid setting.
void add_assignment(Assignments& assignments, const std::string& assignment);

/// Where rows come from.
struct DataSpec {
  std::string data;  ///< A built-in problem, a shape or a file.
  std::optional<std::string> test;
  double test_fraction = 0;  ///< Held out for testing, afresh for each seed.
  SchemaOptions schema;
  /// Keeps the rows in which each of these columns has one of its values.
  std::map<std::string, std::vector<std::string>> where;
};

struct TargetSpec {
  std::string name;
  DataSpec rows;
};

/// Knowledge to recruit. It has exactly one of `rows`, `rules` and `file`.
struct SourceSpec {
  std::optional<DataSpec> rows;      ///< Learned afresh for each seed, with `sources` and `set`.
  std::optional<std::string> rules;  ///< The text of a rule file.
  std::optional<std::string> file;   ///< Whatever `--source` takes.
  std::vector<std::string> sources;
  Assignments set;
};

/// A net with one hidden layer of fixed size, trained by back-propagation.
struct BackpropSpec {
  int hidden = 30;
  double rate = 0.05;
  int max_epochs = 300;
  int patience = 20;  ///< Epochs without a new best validation error that end the run.
};

/// One way to learn the targets.
struct Condition {
  std::string name;
  std::vector<std::string> targets;  ///< The names of those that it is run on.
  std::vector<std::string> sources;
  Assignments set;
  std::optional<BackpropSpec> backprop;
  std::map<std::string, std::string> published;  ///< By the name of the target.
};

/// Every name in it is defined, and no source depends on itself.
struct Experiment {
  std::string name;  ///< A built-in name or a path.
  std::string title;
  std::string about;
  std::optional<std::filesystem::path> folder;  ///< Of its file; none if it is built in.
  int runs = 20;
  Assignments set;
  std::vector<TargetSpec> targets;
  std::map<std::string, SourceSpec> sources;
  std::vector<Condition> conditions;
};

struct BuiltinExperiment {
  std::string_view name;
  std::string_view text;
};

const std::vector<BuiltinExperiment>& builtin_experiments();

/// The text of a built-in experiment, or of the file at that path. Throws InputError.
std::string experiment_text(const std::string& name);

/// Reads a built-in experiment or a file. Throws InputError, naming the line and the column.
Experiment load_experiment(const std::string& name);

}  // namespace cascore
