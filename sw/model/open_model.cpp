#include "sw/model/open_model.h"

#include <algorithm>
#include <cmath>

namespace cascore {
namespace {

void insert_zero_row(Eigen::MatrixXd& weights, Eigen::Index row) {
  if (row > weights.rows()) return;
  Eigen::MatrixXd longer = Eigen::MatrixXd::Zero(weights.rows() + 1, weights.cols());
  longer.topRows(row) = weights.topRows(row);
  longer.bottomRows(weights.rows() - row) = weights.bottomRows(weights.rows() - row);
  weights = std::move(longer);
}

void add_input(Model& model, const InputColumn& column) {
  Network& network = model.network;
  if (column.categories.empty()) {
    network.streamed->ranges.push_back({.column = network.inputs, .is_constant = true});
  }
  model.encoding.inputs.push_back(column);
  ++network.inputs;
  for (Hidden& hidden : network.hidden) insert_zero_row(hidden.weights, network.inputs);
  insert_zero_row(network.outputs, network.inputs);
  network.streamed->remainders.clear();
}

AffineMap& map_of(const ColumnRange& range, Encoding& encoding) {
  if (range.is_target) return encoding.targets.at(range.column).map;
  auto input = encoding.inputs.begin();
  for (std::size_t end = input->width(); std::cmp_less_equal(end, range.column);
       end += input->width()) {
    ++input;
  }
  return input->map;
}

}  // namespace

Model opened_for_stream(Model model, std::size_t most_inputs) {
  Encoding& encoding = model.encoding;
  Network& network = model.network;
  if (!network.streamed) network.streamed.emplace();
  std::vector<ColumnRange>& ranges = network.streamed->ranges;
  if (encoding.task == Task::kRegress && std::ranges::none_of(ranges, &ColumnRange::is_target)) {
    for (int target = 0; target < std::ssize(encoding.targets); ++target) {
      ranges.push_back({.is_target = true, .column = target});
    }
  }
  while (!encoding.constants.empty() && encoding.input_count() < most_inputs) {
    add_input(model, encoding.constants.front());
    encoding.constants.erase(encoding.constants.begin());
  }
  encoding.has_open_ranges = true;
  return model;
}

Model after_stream(Model model, Network network) {
  model.network = std::move(network);
  model.encoding.has_open_ranges = false;
  if (!model.network.streamed) return model;
  for (ColumnRange& range : model.network.streamed->ranges) {
    double& spread = map_of(range, model.encoding).spread;
    spread = std::ldexp(spread, std::exchange(range.shift, 0));
  }
  return model;
}

}  // namespace cascore
