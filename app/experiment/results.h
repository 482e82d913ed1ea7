#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/experiment/experiment.h"
#include "app/experiment/statistics.h"
#include "sw/data/text_table.h"

namespace cascore {

// What an experiment found, as data for any kind of report.

/// One run: a target, learned under a condition, with a seed.
struct Trial {
  std::string target;
  std::string condition;
  std::uint64_t seed = 0;
  bool classifies = true;      ///< Errors are misclassified fractions if so, and otherwise RMSEs.
  std::optional<bool> solved;  ///< None unless the run tried to fit every row.
  std::int64_t epochs = 0;
  int hidden = 0;
  std::vector<std::string> recruited;  ///< The names of the sources, in order of recruitment.
  std::optional<double> train_error;
  std::optional<double> test_error;
  double seconds = 0;
};

struct ConditionResult {
  std::string name;
  std::string published;
  int runs = 0;
  std::optional<int> solved;
  std::optional<Estimate> epochs;
  std::optional<Estimate> hidden;
  std::optional<Estimate> train_error;
  std::optional<Estimate> test_error;
  std::optional<Estimate> seconds;
  /// With sources: the mean number recruited, and the runs that took each once and nothing else.
  std::optional<Estimate> sources_recruited;
  std::optional<int> exactly_the_sources;
};

struct TargetResult {
  std::string name;
  bool classifies = true;
  std::vector<ConditionResult> conditions;
  /// Homogeneous subsets by epochs, fastest first, as indices into `conditions`. There are none
  /// unless a condition has sources and there are two runs or more.
  std::vector<std::vector<std::size_t>> subsets;
};

std::vector<TargetResult> summarise(const Experiment& experiment, const std::vector<Trial>& trials);

/// The columns in which some condition has something to show.
std::vector<TextColumn> columns_of(const TargetResult& target);

/// The tables for a person.
std::string results_text(const std::vector<TargetResult>& results);

/// A header, and a row for each trial.
std::string trials_csv(const std::vector<Trial>& trials);

}  // namespace cascore
