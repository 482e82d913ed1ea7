#include "app/report/experiment_report.h"

#include <nlohmann/json.hpp>

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const std::optional<Estimate>& estimate) {
  if (!estimate) return nullptr;
  return {{"mean", estimate->mean}, {"margin", estimate->margin.value_or(0)}};
}

Json json_of(const TargetResult& target) {
  Json conditions = Json::array();
  for (const ConditionResult& condition : target.conditions) {
    conditions.push_back({{"name", condition.name},
                          {"epochs", json_of(condition.epochs)},
                          {"test_error", json_of(condition.test_error)}});
  }
  return {{"name", target.name},
          {"classifies", target.classifies},
          {"conditions", conditions},
          {"subsets", target.subsets},
          {"table", columns_of(target)}};
}

}  // namespace

Json experiment_report(const Experiment& experiment, const std::vector<Trial>& trials) {
  Json targets = Json::array();
  for (const TargetResult& target : summarise(experiment, trials))
    targets.push_back(json_of(target));
  return {{"kind", "experiment"},
          {"title", experiment.title},
          {"about", experiment.about},
          {"seeds", {trials.front().seed, trials.back().seed}},
          {"targets", targets}};
}

}  // namespace cascore
