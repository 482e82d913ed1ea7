#include "sw/run/run_json.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json recruits_of(const Outcome& outcome, const Shape& shape) {
  const double to_average = 1 / mean_of_one(shape.train_rows) / shape.outputs;
  Json recruits = Json::array();
  for (const Recruit& recruit : outcome.recruits) {
    recruits.push_back({{"kind", "tanh"},
                        {"score", recruit.score * to_average},
                        {"epoch", recruit.epoch},
                        {"fan_in", recruit.fan_in},
                        {"candidate", recruit.candidate + 1}});
  }
  return recruits;
}

}  // namespace

Json to_json(const RunResult& result) {
  const Shape& shape = result.parameters.shape;
  Json json{{"seed", result.seed},
            {"settings", to_json(result.settings)},
            {"problem",
             {{"train_rows", shape.train_rows},
              {"validation_rows", shape.validation_rows},
              {"inputs", shape.inputs},
              {"outputs", shape.outputs},
              {"classes", result.encoding.classes.size()},
              {"targets", result.encoding.decoded_names()}}},
            {"stop", "mismatch"},
            {"solved", false},
            {"hidden", nullptr},
            {"recruits", nullptr},
            {"epochs", nullptr},
            {"train_error", or_null(result.errors.train)},
            {"validation_error", or_null(result.errors.validation)},
            {"test_error", or_null(result.errors.test)},
            {"weights_hash", nullptr},
            {"seconds", result.seconds}};
  json["settings"]["task"] = result.encoding.task == Task::kClassify ? "classify" : "regress";

  if (const auto& outcome = result.outcome) {
    json["stop"] = name(outcome->stop);
    json["solved"] = outcome->stop == Stop::kScoreThreshold || outcome->stop == Stop::kTargetError;
    json["hidden"] = outcome->recruits.size();
    json["recruits"] = recruits_of(*outcome, shape);
    json["epochs"] = outcome->epochs;
    json["weights_hash"] = fmt::format("{:016x}", weights_hash(outcome->network));
  }
  if (result.settings.has_cycles()) {
    const auto& counters = result.counters;
    json["cycles"] = counters ? Json(counters->cycles) : Json();
    json["macs"] = counters ? Json(counters->macs) : Json();
    json["saturations"] = counters ? Json(counters->saturations) : Json();
  }
  if (result.matched) {
    json["matched"] = *result.matched;
    json["mismatches"] = result.mismatch ? 1 : 0;
  }
  if (const auto& mismatch = result.mismatch) {
    json["mismatch"] = {{"cycle", mismatch->cycle},
                        {"where", mismatch->where},
                        {"reference", mismatch->reference},
                        {"rtl", mismatch->rtl}};
  }
  json["notes"] = result.notes;
  return json;
}

}  // namespace cascore
