// The shape of an encoding, and the way back from a network's outputs.

#include "sw/data/encoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "sw/data/cell_text.h"

namespace cascore {
namespace {

/// Two alternatives share one signal; more have a signal each.
std::size_t signals_for(std::size_t alternatives) { return alternatives <= 2 ? 1 : alternatives; }

/// With the digits of the net's output, and as many more as the target's offset takes.
std::string format_answer(double value, const AffineMap& map) {
  const double offset = std::max(std::abs(value) / map.spread, 1.0);
  const double digits =
      std::fmin(std::numeric_limits<double>::max_digits10, 8 + std::log10(offset));
  return fmt::format("{:.{}g}", value, static_cast<int>(digits));
}

}  // namespace

std::size_t InputColumn::width() const { return signals_for(categories.size()); }

Notes EncodeCounts::describe(const std::string& subject) const {
  Notes notes;
  const auto add = [&](std::size_t count, std::string_view what) {
    if (count > 0) notes.push_back(fmt::format("{}: {}: {}", subject, what, count));
  };
  add(imputed, "missing cells filled in");
  add(outside_range, "values outside the training range");
  add(clamped, fmt::format("values clamped to +-{} after scaling", kInputLimit));
  add(unseen_categories, "cells with a category that was absent or rare in training");
  add(unseen_classes, "rows of a class not seen in training, which count as wrong");
  return notes;
}

std::size_t Encoding::input_count() const {
  std::size_t count = 0;
  for (const InputColumn& input : inputs) count += input.width();
  return count;
}

std::size_t Encoding::output_count() const {
  return task == Task::kClassify ? signals_for(classes.size()) : targets.size();
}

std::vector<NetworkInput> Encoding::network_inputs() const {
  constexpr AffineMap kIndicator{0.5, 0.5};
  std::vector<NetworkInput> all;
  for (const InputColumn& input : inputs) {
    if (input.categories.empty()) {
      all.push_back({input.name, input.map});
      continue;
    }
    for (const std::string& category : std::span(input.categories).last(input.width())) {
      all.push_back({fmt::format("{}={}", input.name, category), kIndicator});
    }
  }
  return all;
}

std::size_t Encoding::decode_class(const RowMatrix& outputs, Eigen::Index row) const {
  if (classes.size() == 2) return outputs(row, 0) > 0 ? 1 : 0;
  Eigen::Index best = 0;
  for (Eigen::Index output = 1; output < outputs.cols(); ++output) {
    if (outputs(row, output) > outputs(row, best)) best = output;
  }
  return best;
}

std::vector<std::string> Encoding::decode(const RowMatrix& outputs, Eigen::Index row) const {
  if (task == Task::kClassify) return {classes[decode_class(outputs, row)]};
  std::vector<std::string> values;
  for (Eigen::Index output = 0; const TargetColumn& target : targets) {
    const double value = target.map.invert(outputs(row, output++));
    values.push_back(single_precision ? format_single(value) : format_answer(value, target.map));
  }
  return values;
}

std::vector<std::string> Encoding::decoded_names() const {
  if (task == Task::kClassify && targets.size() > 1) return {"class"};
  std::vector<std::string> names;
  names.reserve(targets.size());
  for (const TargetColumn& target : targets) names.push_back(target.name);
  return names;
}

std::optional<double> Encoding::error(const RowMatrix& outputs, const Answers& answers) const {
  if (static_cast<std::size_t>(outputs.rows()) != answers.known.size() ||
      (outputs.rows() > 0 && static_cast<std::size_t>(outputs.cols()) != output_count())) {
    throw std::invalid_argument("the outputs do not have the shape of the answers");
  }
  double sum = 0;
  double terms = 0;
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    if (!answers.known[row]) continue;
    if (task == Task::kClassify) {
      sum += std::cmp_equal(decode_class(outputs, row), answers.classes[row]) ? 0 : 1;
      ++terms;
      continue;
    }
    for (Eigen::Index output = 0; output < outputs.cols(); ++output) {
      const double miss = targets[output].map.invert(outputs(row, output)) -
                          answers.values[row * outputs.cols() + output];
      sum += miss * miss;
      ++terms;
    }
  }
  if (terms == 0) return std::nullopt;
  return task == Task::kClassify ? sum / terms : std::sqrt(sum / terms);
}

}  // namespace cascore
