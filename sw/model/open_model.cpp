#include "sw/model/open_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "sw/learn/whole_net/layers.h"

namespace cascore {
namespace {

using Columns = std::vector<InputColumn>;

/// Where a column belongs among those that are in the order of their table.
Columns::iterator place_of(const InputColumn& column, Columns& columns) {
  return std::ranges::find_if(
      columns, [&](const InputColumn& other) { return other.position > column.position; });
}

/// The column that feeds one of the net's inputs.
Columns::iterator column_of(int input, Columns& columns) {
  auto column = columns.begin();
  while ((input -= static_cast<int>(column->width())) >= 0) ++column;
  return column;
}

/// Makes room for an input with weights of zero (`change` 1), or takes one out (-1).
void change_inputs(int input, int change, Layers& layers, std::vector<ColumnRange>& ranges) {
  for (Layer& layer : layers) {
    if (std::min(layer.fan_in(), layer.fan_in() + change) < 1 + input) continue;
    Eigen::MatrixXd weights = Eigen::MatrixXd::Zero(layer.fan_in() + change, layer.size());
    const auto later = std::min(weights.rows(), layer.weights.rows()) - (1 + input);
    weights.topRows(1 + input) = layer.weights.topRows(1 + input);
    weights.bottomRows(later) = layer.weights.bottomRows(later);
    layer.weights = std::move(weights);
  }
  for (ColumnRange& range : ranges) {
    if (!range.is_target && range.column >= input) range.column += change;
  }
}

}  // namespace

Model opened_for_stream(Model model, std::size_t most_inputs) {
  Encoding& encoding = model.encoding;
  Layers layers = to_layers(model.network);
  StreamState state = model.network.streamed.value_or(StreamState());
  if (encoding.task == Task::kRegress &&
      std::ranges::none_of(state.ranges, &ColumnRange::is_target)) {
    for (int target = 0; target < std::ssize(encoding.targets); ++target) {
      state.ranges.push_back({.is_target = true, .column = target, .least = -1, .greatest = 1});
    }
  }
  while (!encoding.constants.empty() && encoding.input_count() < most_inputs) {
    const InputColumn& constant = encoding.constants.front();
    const auto column = encoding.inputs.insert(place_of(constant, encoding.inputs), constant);
    encoding.constants.erase(encoding.constants.begin());
    column->may_be_absent = true;
    const int input = std::transform_reduce(
        encoding.inputs.begin(), column, 0, std::plus(),
        [](const InputColumn& earlier) { return static_cast<int>(earlier.width()); });
    change_inputs(input, 1, layers, state.ranges);
    state.ranges.push_back(
        {.column = input, .is_constant = true, .least = column->categories.empty() ? 0.0F : -1.0F});
  }
  for (const ColumnRange& range : state.ranges) {
    if (!range.is_target) column_of(range.column, encoding.inputs)->is_unclamped = true;
  }
  encoding.has_unclamped_targets = true;
  model.network = to_network(layers, model.network.formats, std::move(state));
  return model;
}

Model after_stream(Model model, Network network) {
  model.network = std::move(network);
  Encoding& encoding = model.encoding;
  if (!std::exchange(encoding.has_unclamped_targets, false)) return model;

  Layers layers = to_layers(model.network);
  StreamState state = model.network.streamed.value();
  for (ColumnRange& range : state.ranges) {
    const int shift = std::exchange(range.shift, 0);
    if (range.is_target) {
      AffineMap& map = encoding.targets.at(range.column).map;
      map.spread = std::ldexp(map.spread, shift);
      continue;
    }
    const auto column = column_of(range.column, encoding.inputs);
    column->may_be_absent = column->is_unclamped = false;
    if (range.is_constant) {
      encoding.constants.insert(place_of(*column, encoding.constants), *column);
      encoding.inputs.erase(column);
      change_inputs(range.column, -1, layers, state.ranges);
    } else if (column->categories.empty()) {
      column->map.spread = std::ldexp(column->map.spread, shift);
      column->least = column->map.invert(range.least);
      column->greatest = column->map.invert(range.greatest);
    }
  }
  std::erase_if(state.ranges, [](const ColumnRange& range) { return range.is_constant; });
  model.network = to_network(layers, model.network.formats, std::move(state));
  return model;
}

}  // namespace cascore
