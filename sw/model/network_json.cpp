#include "sw/model/network_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

constexpr int kWordBits = 16;
constexpr std::array kFunctionNames{"linear",  "tanh", "sigmoid",   "gaussian",
                                    "clipped", "step", "stepwise",  "elliott",
                                    "sine",    "relu", "leaky_relu"};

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
  const Format weight = format("weight");
  return {
      format("value"), weight, read_integer(json, "table_bits", 1, kWordBits),
      read_integer(json, "forward_weight_bits", weight.bits - weight.fraction + 1, weight.bits)};
}

Function read_function(const nlohmann::json& json, const std::string& field, bool on_chip) {
  const auto* found = std::ranges::find_if(kFunctionNames, [&](auto name) { return json == name; });
  require(found != kFunctionNames.end(), field,
          fmt::format("must be one of {}", fmt::join(kFunctionNames, ", ")));
  const auto function = static_cast<Function>(found - kFunctionNames.begin());
  require(!on_chip || function <= Function::kTanh || function == Function::kRelu, field,
          "must be linear, tanh or relu in a chip's formats");
  return function;
}

Eigen::MatrixXd read_weights(const nlohmann::json& json, const std::string& field,
                             const std::optional<Formats>& formats) {
  Eigen::MatrixXd weights = matrix_from_json(json, "network." + field);
  const auto fits = [&](double weight) {
    return formats ? formats->weight.nearest(weight) == weight
                   : std::abs(weight) <= std::numeric_limits<float>::max();
  };
  for (Eigen::Index column = 0; column < weights.cols(); ++column) {
    require(std::all_of(weights.col(column).begin(), weights.col(column).end(), fits),
            fmt::format("{}[{}]", field, column),
            "has a weight that its number format cannot hold");
  }
  return weights;
}

Network read_network(const nlohmann::json& json, int depth);

Hidden read_hidden(const nlohmann::json& json, const std::string& field, const Network& owner,
                   int depth) {
  require(json.is_object(), field, "must be an object");
  Hidden hidden{read_weights(json.at("weights"), field + ".weights", owner.formats)};
  hidden.candidate = read_integer(json, "candidate", 0, std::numeric_limits<std::int16_t>::max());
  if (json.contains("source")) {
    const nlohmann::json& source = json.at("source");
    hidden.source = std::make_shared<Source>(Source{source.at("name").get<std::string>(),
                                                    read_network(source.at("network"), depth + 1)});
    require(hidden.source->network.formats == owner.formats, field,
            "must have a source in the same number formats");
  } else {
    hidden.function = read_function(json.at("function"), field, owner.formats.has_value());
  }
  require(hidden.weights.cols() == (hidden.source ? hidden.source->network.inputs : 1), field,
          "must have one list of weights for a neuron, or one for each input of a source");
  return hidden;
}

Network read_network(const nlohmann::json& json, int depth) {
  require(depth <= kMaxNesting, "hidden",
          fmt::format("nests sources more than {} deep", kMaxNesting));
  Network network;
  network.inputs = read_integer(json, "inputs", 1, std::numeric_limits<int>::max() / 2);
  network.formats = formats_from_json(json.at("formats"));

  Eigen::Index units = 1 + network.inputs;
  require(json.at("hidden").is_array(), "hidden", "must be a list");
  for (const nlohmann::json& entry : json.at("hidden")) {
    const std::string field = fmt::format("hidden[{}]", network.hidden.size());
    const Hidden& hidden = network.hidden.emplace_back(read_hidden(entry, field, network, depth));
    require(hidden.weights.rows() <= units, field, "has more weights than there are units");
    units += hidden.width();
  }

  network.outputs = read_weights(json.at("outputs"), "outputs", network.formats);
  require(network.outputs.rows() == units, "outputs[0]",
          fmt::format("must have {} weights", units));
  network.output_function =
      read_function(json.at("output_function"), "output_function", network.formats.has_value());
  return network;
}

}  // namespace

std::string_view name(Function function) {
  return kFunctionNames.at(static_cast<std::size_t>(function));
}

nlohmann::ordered_json matrix_to_json(const Eigen::MatrixXd& matrix) {
  nlohmann::ordered_json columns = nlohmann::ordered_json::array();
  for (const auto& column : matrix.colwise()) {
    columns.push_back(std::vector<double>(column.begin(), column.end()));
  }
  return columns;
}

Eigen::MatrixXd matrix_from_json(const nlohmann::json& json, const std::string& field) {
  const auto is_column = [&](const nlohmann::json& column) {
    return column.is_array() && !column.empty() && column.size() == json.front().size() &&
           std::ranges::all_of(column, [](const auto& cell) { return cell.is_number(); });
  };
  if (!json.is_array() || json.empty() || !std::ranges::all_of(json, is_column)) {
    throw InputError(field + " must be lists of numbers, all of one length");
  }
  return Eigen::MatrixXd::NullaryExpr(
      std::ssize(json.front()), std::ssize(json),
      [&](Eigen::Index row, Eigen::Index column) { return json[column][row].get<double>(); });
}

nlohmann::ordered_json formats_to_json(const std::optional<Formats>& formats) {
  if (!formats) return nullptr;
  return {{"value_bits", formats->value.bits},
          {"value_fraction", formats->value.fraction},
          {"weight_bits", formats->weight.bits},
          {"weight_fraction", formats->weight.fraction},
          {"forward_weight_bits", formats->forward_weight_bits},
          {"table_bits", formats->table_bits}};
}

std::optional<Formats> formats_from_json(const nlohmann::json& json) {
  return json.is_null() ? std::nullopt : std::optional(read_formats(json));
}

nlohmann::ordered_json network_to_json(const Network& network) {
  nlohmann::ordered_json hidden = nlohmann::ordered_json::array();
  for (const Hidden& each : network.hidden) {
    nlohmann::ordered_json& entry = hidden.emplace_back();
    entry["weights"] = matrix_to_json(each.weights);
    entry["candidate"] = each.candidate;
    if (each.source) {
      entry["source"] = {{"name", each.source->name},
                         {"network", network_to_json(each.source->network)}};
    } else {
      entry["function"] = name(each.function);
    }
  }
  return {{"inputs", network.inputs},
          {"formats", formats_to_json(network.formats)},
          {"hidden", hidden},
          {"outputs", matrix_to_json(network.outputs)},
          {"output_function", name(network.output_function)}};
}

Network network_from_json(const nlohmann::json& json) { return read_network(json, 0); }

}  // namespace cascore
