#include "sw/model/network_json.h"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

constexpr int kWordBits = 16;

void require(bool condition, std::string_view field, std::string_view rule) {
  if (!condition) throw InputError(fmt::format("network.{} {}", field, rule));
}

int read_integer(const nlohmann::json& json, const std::string& field, int least, int greatest) {
  const nlohmann::json& value = json.at(field);
  require(value.is_number_integer() && value >= least && value <= greatest, field,
          fmt::format("must be a whole number from {} to {}", least, greatest));
  return value.get<int>();
}

Formats read_formats(const nlohmann::json& json) {
  const auto format = [&](const std::string& name) {
    const int bits = read_integer(json, name + "_bits", 2, kWordBits);
    return Format{bits, read_integer(json, name + "_fraction", 1, bits - 1)};
  };
  return {format("value"), format("weight"), read_integer(json, "table_bits", 1, kWordBits)};
}

Eigen::VectorXd read_weights(const nlohmann::json& json, const std::string& field,
                             const std::optional<Formats>& formats) {
  require(json.is_array(), field, "must be a list of weights");
  Eigen::VectorXd weights(json.size());
  for (Eigen::Index unit = 0; unit < weights.size(); ++unit) {
    require(json[unit].is_number(), field, "must be a list of weights");
    const double weight = weights[unit] = json[unit].get<double>();
    require(formats ? formats->weight.nearest(weight) == weight
                    : std::abs(weight) <= std::numeric_limits<float>::max(),
            field, "has a weight that its number format cannot hold");
  }
  return weights;
}

std::vector<double> to_list(const Eigen::VectorXd& weights) {
  return {weights.begin(), weights.end()};
}

}  // namespace

nlohmann::ordered_json network_to_json(const Network& network) {
  nlohmann::ordered_json json{{"inputs", network.inputs},
                              {"formats", nullptr},
                              {"hidden", nlohmann::ordered_json::array()}};
  if (const auto& formats = network.formats) {
    json["formats"] = {{"value_bits", formats->value.bits},
                       {"value_fraction", formats->value.fraction},
                       {"weight_bits", formats->weight.bits},
                       {"weight_fraction", formats->weight.fraction},
                       {"table_bits", formats->table_bits}};
  }
  for (const Eigen::VectorXd& weights : network.hidden) json["hidden"].push_back(to_list(weights));
  for (const auto& weights : network.outputs.colwise()) json["outputs"].push_back(to_list(weights));
  return json;
}

Network network_from_json(const nlohmann::json& json) {
  Network network;
  network.inputs = read_integer(json, "inputs", 1, std::numeric_limits<int>::max() / 2);
  if (!json.at("formats").is_null()) network.formats = read_formats(json.at("formats"));

  Eigen::Index units = 1 + network.inputs;
  require(json.at("hidden").is_array(), "hidden", "must be a list");
  for (const nlohmann::json& neuron : json.at("hidden")) {
    const std::string field = fmt::format("hidden[{}]", network.hidden.size());
    network.hidden.push_back(read_weights(neuron, field, network.formats));
    require(network.hidden.back().size() <= units++, field,
            "has more weights than there are units");
  }

  const nlohmann::json& outputs = json.at("outputs");
  require(outputs.is_array() && !outputs.empty(), "outputs", "must be a list");
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    const std::string field = fmt::format("outputs[{}]", output);
    const Eigen::VectorXd weights = read_weights(outputs[output], field, network.formats);
    require(weights.size() == units, field, fmt::format("must have {} weights", units));
    network.outputs.conservativeResize(units, static_cast<Eigen::Index>(output) + 1);
    network.outputs.rightCols(1) = weights;
  }
  return network;
}

}  // namespace cascore
