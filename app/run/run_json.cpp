#include "app/run/run_json.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "sw/model/network_json.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json recruits_of(const Outcome& outcome, const Parameters& parameters) {
  const Shape& shape = parameters.shape;
  // The published score is a sum over the rows that is already divided by their squared error.
  const double to_average =
      (parameters.published ? shape.train_rows : 1) / mean_of_one(shape.train_rows) / shape.outputs;
  Json recruits = Json::array();
  for (std::size_t index = 0; index < outcome.recruits.size(); ++index) {
    const auto& [candidate, score, epoch] = outcome.recruits[index];
    const Hidden& hidden = outcome.network.hidden[index];
    Json& recruit = recruits.emplace_back();
    recruit["kind"] = hidden.source ? "source" : name(hidden.function);
    if (hidden.source) recruit["source"] = hidden.source->name;
    if (parameters.whole_net) {
      recruit.update({{"epoch", epoch}, {"fan_in", candidate.fan_in}});
      continue;
    }
    recruit.update({{"score", score * to_average},
                    {"epoch", epoch},
                    {"fan_in", candidate.fan_in},
                    {"candidate", candidate.index + 1}});
  }
  return recruits;
}

std::string_view name_of(Task task) { return task == Task::kClassify ? "classify" : "regress"; }

void add_stream(Json& json, const StreamScore& score, Task task) {
  json["samples"] = score.samples;
  json["stream_error"] = or_null(score.stream.error(task));
  json["frozen_error"] = or_null(score.frozen.error(task));
  json["stream_trend"] = Json::array();
  for (const ErrorTally& stretch : score.trend.stretches())
    json["stream_trend"].push_back(or_null(stretch.error(task)));
}

void add_assessment(Json& json, const std::optional<Assessment>& assessment,
                    const Encoding& encoding) {
  json["baseline_error"] = assessment ? Json(assessment->baseline_error) : Json();
  json["beats_guessing"] = assessment ? Json(assessment->beats_guessing) : Json();
  if (encoding.task != Task::kClassify) return;
  Json& recall = json["recall"] = assessment ? Json::object() : Json();
  for (std::size_t label = 0; assessment && label < encoding.classes.size(); ++label) {
    if (const auto found = assessment->recall[label]) recall[encoding.classes[label]] = *found;
  }
}

/// Biases count, and so do the weights inside a source.
Eigen::Index weights_in(const Network& network) {
  Eigen::Index weights = network.outputs.size();
  for (const Hidden& hidden : network.hidden) {
    weights += hidden.weights.size() + (hidden.source ? weights_in(hidden.source->network) : 0);
  }
  return weights;
}

void add_engine(Json& json, const EngineResult& result, const Settings& settings) {
  json["weights"] = result.outcome ? Json(weights_in(result.outcome->network)) : Json();
  json["weights_hash"] =
      result.outcome ? Json(fmt::format("{:016x}", weights_hash(result.outcome->network))) : Json();
  json["seconds"] = result.seconds;
  if (settings.has_cycles()) {
    const auto& counters = result.counters;
    json["cycles"] = counters ? Json(counters->cycles) : Json();
    json["macs"] = counters ? Json(counters->macs) : Json();
    json["saturations"] = counters ? Json(counters->saturations) : Json();
  }
  if (result.matched) {
    json["matched"] = *result.matched;
    json["mismatches"] = result.mismatch ? 1 : 0;
  }
  if (result.mismatch) json["mismatch"] = to_json(*result.mismatch);
  json["notes"] = result.notes;
}

}  // namespace

Json to_json(const Errors& errors) {
  return {{"train_error", or_null(errors.train)},
          {"validation_error", or_null(errors.validation)},
          {"test_error", or_null(errors.test)}};
}

Json to_json(const Mismatch& mismatch) {
  return {{"cycle", mismatch.cycle},
          {"where", mismatch.where},
          {"reference", mismatch.reference},
          {"rtl", mismatch.rtl}};
}

Json to_json(const RunResult& result) {
  const Shape& shape = result.parameters.shape;
  Json json{{"seed", result.seed},
            {"settings", to_json(result.settings)},
            {"problem",
             {{"train_rows", result.train_rows},
              {"validation_rows", result.validation_rows},
              {"inputs", shape.inputs},
              {"outputs", shape.outputs},
              {"classes", result.encoding.classes.size()},
              {"targets", result.encoding.decoded_names()}}},
            {"stop", "mismatch"},
            {"solved", false},
            {"hidden", nullptr},
            {"recruits", nullptr},
            {"epochs", nullptr}};
  json.update(to_json(result.errors));
  add_assessment(json, result.assessment, result.encoding);
  json["settings"]["task"] = name_of(result.encoding.task);

  if (const auto& outcome = result.outcome) {
    json["stop"] = name(outcome->stop);
    json["solved"] = outcome->stop == Stop::kScoreThreshold || outcome->stop == Stop::kTargetError;
    json["hidden"] = outcome->recruits.size();
    json["recruits"] = recruits_of(*outcome, result.parameters);
    json["epochs"] = outcome->epochs;
    if (outcome->work) json["work"] = *outcome->work;
  }
  if (result.stream) add_stream(json, *result.stream, result.encoding.task);
  add_engine(json, result, result.settings);
  return json;
}

Json stream_settings_json(const Settings& settings, const Encoding& encoding) {
  const Json all = to_json(settings);
  Json json;
  for (const char* key : kStreamKeys) json[key] = all[key];
  for (const auto& [key, value] : all.items()) {
    if (is_hardware_key(key)) json[key] = value;
  }
  json["task"] = name_of(encoding.task);
  return json;
}

Json to_json(const StreamResult& result, const Encoding& encoding) {
  Json json;
  json["settings"] = stream_settings_json(result.settings, encoding);
  add_stream(json, result.score, encoding.task);
  if (result.counters && result.score.samples > 0) {
    json["cycles_per_sample"] =
        static_cast<double>(result.counters->cycles) / static_cast<double>(result.score.samples);
  }
  add_engine(json, result, result.settings);
  return json;
}

}  // namespace cascore
