#include "sw/model/whole_net_json.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/model/network_json.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

/// Counts stay clear of overflow, however long a run goes on from them.
constexpr std::int64_t kMostWork = std::int64_t{1} << 60;
constexpr int kMostEpochs = 1 << 30;
constexpr int kMostRounds = 0xffff;

void require_of_net(bool condition, const std::string& field) {
  if (!condition)
    throw InputError("whole_net." + field + " does not agree with the rest of the file");
}

template <typename Number>
Number read(const nlohmann::json& json, const std::string& field, Number least, Number greatest) {
  const nlohmann::json& value = json.at(field);
  require_of_net((std::is_integral_v<Number> ? value.is_number_integer() : value.is_number()) &&
                     value.get<double>() >= static_cast<double>(least) &&
                     value.get<double>() <= static_cast<double>(greatest),
                 field);
  return value.get<Number>();
}

int read_measure(const nlohmann::json& json, const std::string& field) {
  return read(json, field, 0, Merit::kUnknown);
}

Json net_to_json(const Layers& layers, const Restraint& restraint, const Merit& merit) {
  Json list = Json::array();
  for (const Layer& layer : layers) {
    list.push_back(
        {{"function", name(layer.function)}, {"weights", matrix_to_json(layer.weights)}});
  }
  return {{"layers", list},
          {"gap", restraint.gap},
          {"validation_loss", restraint.validation_loss},
          {"loss", merit.loss},
          {"misses", merit.misses}};
}

/// Only what add_neurons() makes: two layers that differ by one neuron at most, and the outputs.
Layers read_layers(const nlohmann::json& json, const Shape& shape) {
  require_of_net(json.is_array() && !json.empty() && json.size() <= 3, "layers");
  Layers layers;
  int units = shape.first_units();
  for (const nlohmann::json& entry : json) {
    const bool is_last = layers.size() + 1 == json.size();
    const bool is_tanh = entry.at("function") == name(Function::kTanh);
    const Function function = is_last   ? Function::kLinear
                              : is_tanh ? Function::kTanh
                                        : Function::kRelu;
    const Layer& layer = layers.emplace_back(
        Layer{function, matrix_from_json(entry.at("weights"), "whole_net.layers")});
    require_of_net(entry.at("function") == name(function) && layer.fan_in() == units &&
                       layer.weights.cwiseAbs().maxCoeff() <= std::numeric_limits<float>::max(),
                   "layers");
    units += layer.size();
  }
  const int hidden = hidden_neurons(layers);
  require_of_net(layers.back().size() == shape.outputs &&
                     (hidden == 0 || layers.front().size() == (hidden + 1) / 2),
                 "layers");
  return layers;
}

void read_net(const nlohmann::json& json, const Shape& shape, Layers& layers, Restraint& restraint,
              Merit& merit) {
  layers = read_layers(json.at("layers"), shape);
  restraint = {read_measure(json, "gap"), read_measure(json, "validation_loss")};
  merit = {read_measure(json, "loss"), read_measure(json, "misses")};
}

Json pace_to_json(const Pace& pace) {
  return {{"guard", pace.guard},
          {"samples", pace.samples},
          {"echo", pace.echo},
          {"sizes", pace.sizes},
          {"signs", pace.signs}};
}

Pace read_pace(const nlohmann::json& json, int outputs) {
  const int samples = read(json, "samples", 0, DescentRecipe::kStreamPeriod - 1);
  const double most = static_cast<double>(samples) * outputs;
  Pace pace{read(json, "guard", Pace::kLeastGuard, Pace::kMostGuard), samples,
            read(json, "echo", -most, most), read(json, "sizes", 0.0, most), json.at("signs")};
  require_of_net(
      std::ranges::all_of(pace.signs, [](int sign) { return sign >= -1 && sign <= 1; }) &&
          std::ssize(pace.signs) <= outputs,
      "signs");
  return pace;
}

}  // namespace

Json stream_state_to_json(const StreamState& state) {
  Json ranges = Json::array();
  for (const ColumnRange& range : state.ranges) {
    ranges.push_back({{range.is_target ? "output" : "input", range.column + 1},
                      {"widenings", range.widenings},
                      {"strain", range.strain},
                      {"misses", range.misses},
                      {"least", range.least},
                      {"greatest", range.greatest},
                      {"last_beyond", range.last_beyond}});
  }
  Json json{
      {"ranges", ranges}, {"pace", pace_to_json(state.pace)}, {"remainders", state.remainders}};
  if (state.step > 0) json.update({{"stream_step", state.step}, {"stream_decay", state.decay}});
  return json;
}

StreamState stream_state_from_json(const nlohmann::json& json, const Network& network) {
  require_of_net(can_descend(network), "network");
  StreamState state{.pace = read_pace(json.at("pace"), static_cast<int>(network.outputs.cols()))};
  if (json.contains("stream_step")) {
    state.step = read(json, "stream_step", 0x1p-19, 0x1p-4);
    state.decay = read(json, "stream_decay", 0.0, 1.0);
  }
  for (const nlohmann::json& entry : json.at("ranges")) {
    const bool is_target = entry.contains("output");
    const int columns = is_target ? static_cast<int>(network.outputs.cols()) : network.inputs;
    state.ranges.push_back({.is_target = is_target,
                            .column = read(entry, is_target ? "output" : "input", 1, columns) - 1,
                            .widenings = read(entry, "widenings", -ColumnRange::kMostWidenings,
                                              ColumnRange::kMostWidenings),
                            .strain = read(entry, "strain", -64, 64),
                            .misses = read(entry, "misses", 0, 64),
                            .least = read(entry, "least", -8.0F, 0.0F),
                            .greatest = read(entry, "greatest", 0.0F, 8.0F),
                            .last_beyond = read(entry, "last_beyond", -1e30F, 1e30F)});
  }
  json.at("remainders").get_to(state.remainders);
  if (state.remainders.empty()) return state;
  require_of_net(
      network.formats && std::ssize(state.remainders) == weight_count(to_layers(network)),
      "remainders");
  const std::int64_t beyond =
      network.formats->master().code(network.formats->forward_weight().lsb());
  const auto [least, greatest] = std::ranges::minmax(state.remainders);
  require_of_net(least >= 0 && greatest < beyond, "remainders");
  return state;
}

Json descent_to_json(const DescentState& state) {
  const Standing& now = state.standing;
  return {{"epochs", now.epochs},
          {"work", now.work},
          {"rounds", now.rounds},
          {"hidden_rounds", now.hidden_rounds},
          {"idle_rounds", now.idle_rounds},
          {"halvings", now.halvings},
          {"training_loss", now.training_loss},
          {"lowest_loss", now.lowest_loss},
          {"random_state", state.random_state},
          {"added_at_epoch", state.added_at_epoch},
          {"current", net_to_json(state.layers, now.restraint, now.merit)},
          {"kept", net_to_json(state.kept_layers, now.kept_restraint, now.kept_merit)}};
}

DescentState descent_from_json(const nlohmann::json& json, const Shape& shape) {
  DescentState state;
  Standing& now = state.standing;
  now.epochs = read(json, "epochs", 1, kMostEpochs);
  now.work = read<std::int64_t>(json, "work", 0, kMostWork);
  now.rounds = read(json, "rounds", 0, kMostRounds);
  now.hidden_rounds = read(json, "hidden_rounds", 0, now.rounds);
  now.idle_rounds = read(json, "idle_rounds", 0, now.rounds);
  now.halvings = read(json, "halvings", 0, Standing::kHalvings - 1);
  now.training_loss = read_measure(json, "training_loss");
  now.lowest_loss = read_measure(json, "lowest_loss");
  state.random_state =
      read<std::uint32_t>(json, "random_state", 1, std::numeric_limits<std::uint32_t>::max());
  json.at("added_at_epoch").get_to(state.added_at_epoch);
  read_net(json.at("current"), shape, state.layers, now.restraint, now.merit);
  read_net(json.at("kept"), shape, state.kept_layers, now.kept_restraint, now.kept_merit);
  now.hidden = hidden_neurons(state.layers);
  now.kept_hidden = hidden_neurons(state.kept_layers);
  const auto has_passed = [&](std::int64_t epoch) { return epoch >= 0 && epoch <= now.epochs; };
  require_of_net(std::ssize(state.added_at_epoch) == now.hidden && now.kept_hidden <= now.hidden &&
                     std::ranges::all_of(state.added_at_epoch, has_passed),
                 "added_at_epoch");
  return state;
}

}  // namespace cascore
