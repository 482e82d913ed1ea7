#include "app/experiment/results.h"

#include <algorithm>
#include <functional>

namespace cascore {
namespace {

/// The values that `measure` has; it may yield a number or an optional one.
template <typename Measure>
Observations sample_of(const std::vector<Trial>& trials, Measure measure) {
  Observations sample;
  for (const Trial& trial : trials) {
    if (const std::optional<double> value = std::invoke(measure, trial)) sample.push_back(*value);
  }
  return sample;
}

ConditionResult summarise_condition(const Condition& condition, const std::vector<Trial>& trials) {
  const auto mean_of = [&](auto measure) { return estimate_mean(sample_of(trials, measure)); };
  ConditionResult result;
  result.name = condition.name;
  const auto published = condition.published.find(trials.front().target);
  if (published != condition.published.end()) result.published = published->second;
  result.runs = static_cast<int>(trials.size());
  if (trials.front().solved.has_value()) {
    result.solved = std::ranges::count(trials, std::optional(true), &Trial::solved);
  }
  result.epochs = mean_of(&Trial::epochs);
  result.hidden = mean_of(&Trial::hidden);
  result.train_error = mean_of(&Trial::train_error);
  result.test_error = mean_of(&Trial::test_error);
  result.seconds = mean_of(&Trial::seconds);
  if (condition.sources.empty()) return result;
  result.sources_recruited = mean_of([](const Trial& trial) { return trial.recruited.size(); });
  result.exactly_the_sources = std::ranges::count_if(trials, [&](const Trial& trial) {
    return trial.hidden == std::ssize(trial.recruited) &&
           std::ranges::is_permutation(trial.recruited, condition.sources);
  });
  return result;
}

}  // namespace

std::vector<TargetResult> summarise(const Experiment& experiment,
                                    const std::vector<Trial>& trials) {
  std::vector<TargetResult> results;
  for (const TargetSpec& target : experiment.targets) {
    TargetResult result;
    result.name = target.name;
    std::vector<Observations> epochs;
    bool compares_sources = false;
    for (const Condition& condition : experiment.conditions) {
      std::vector<Trial> own;
      std::ranges::copy_if(trials, std::back_inserter(own), [&](const Trial& trial) {
        return trial.target == target.name && trial.condition == condition.name;
      });
      if (own.empty()) continue;
      result.classifies = own.front().classifies;
      result.conditions.push_back(summarise_condition(condition, own));
      epochs.push_back(sample_of(own, &Trial::epochs));
      compares_sources |= !condition.sources.empty();
    }
    if (compares_sources && epochs.size() > 1 && epochs.front().size() > 1) {
      result.subsets = homogeneous_subsets(epochs);
    }
    if (!epochs.empty()) results.push_back(std::move(result));
  }
  return results;
}

}  // namespace cascore
