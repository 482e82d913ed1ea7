#include "sw/model/fann_import.h"

#include <fmt/core.h>

#include <limits>

#include "sw/base/input_error.h"
#include "sw/model/linear_form.h"

namespace cascore {
namespace {

constexpr double kLargest = std::numeric_limits<float>::max();

/// From here on the function is within 1e-6 of its last value, so limiting z changes nothing.
double flat_from(Function function) {
  switch (function) {
    case Function::kStep:
      return 0;
    case Function::kClipped:
    case Function::kStepwise:
    case Function::kGaussian:
    case Function::kTanh:
      return 7.3;
    default:
      return kLargest;
  }
}

Eigen::VectorXd to_column(const LinearForm& form, int units) {
  Eigen::VectorXd column = Eigen::VectorXd::Zero(units);
  for (const auto& [unit, weight] : form.weights) {
    if (!(std::abs(weight) <= kLargest)) {
      throw InputError("the weights, with steepness and scaling, are beyond single precision");
    }
    column[unit] = weight;
  }
  return column;
}

AffineMap map_of(const FannScale& scale) {
  return {scale.mean, scale.deviation > 0 ? scale.deviation : 1};
}

class Importer {
 public:
  explicit Importer(const FannNet& net) : net_(net) {
    model_.encoding.task = Task::kRegress;
    model_.encoding.has_header = false;
    model_.encoding.clamps = false;
    model_.encoding.single_precision = true;
    model_.encoding.table_width = net.inputs() + net.outputs();
    model_.network.inputs = net.inputs();
  }

  Model convert() {
    for (const FannScale& scale : net_.input_scales) add_input(scale);
    while (values_.size() < net_.neurons.size()) {
      values_.push_back(value_of(net_.neurons[values_.size()]));
    }
    model_.network.outputs.resize(units(), net_.outputs());
    for (const FannScale& scale : net_.output_scales) add_output(scale);
    return model_;
  }

 private:
  [[nodiscard]] int units() const {
    return 1 + net_.inputs() + static_cast<int>(model_.network.hidden.size());
  }

  /// A column without deviation was constant in training, and stays at the middle of its range.
  void add_input(const FannScale& scale) {
    const std::size_t index = values_.size();
    model_.encoding.inputs.push_back(
        {fmt::format("x{}", index + 1), index, {}, map_of(scale), scale.mean, -kLargest, kLargest});
    values_.push_back(
        LinearForm::of_unit(1 + static_cast<int>(index))
            .affine(scale.deviation > 0 ? scale.factor : 0, scale.factor + scale.new_min));
  }

  void add_output(const FannScale& scale) {
    const std::size_t index = model_.encoding.targets.size();
    model_.encoding.targets.push_back(
        {fmt::format("y{}", index + 1), net_.inputs() + index, map_of(scale)});
    const LinearForm& value = values_[values_.size() - net_.layer_sizes.back() + index];
    const LinearForm scaled = value.affine(1 / scale.factor, -scale.new_min / scale.factor - 1);
    model_.network.outputs.col(static_cast<Eigen::Index>(index)) =
        to_column(scale.deviation > 0 ? scaled : LinearForm(), units());
  }

  /// Linear neurons vanish into the weights that follow, and so go without FANN's limit on z.
  LinearForm value_of(const FannNeuron& neuron) {
    if (neuron.links.empty()) return LinearForm::of_unit(0);
    LinearForm z;
    for (const auto& [from, weight] : neuron.links) z.add(values_[from], weight * neuron.steepness);
    const auto& [function, scale, shift, gain, offset] = kFannActivations.at(neuron.activation);
    if (function == Function::kLinear) return z.affine(gain, offset);

    const double limit = kFannSumLimit / neuron.steepness;
    if (limit < flat_from(function)) {
      z = add_unit(Function::kClipped, z.affine(1 / limit, 0)).affine(limit, 0);
    }
    return add_unit(function, z.affine(scale, shift)).affine(gain, offset);
  }

  LinearForm add_unit(Function function, const LinearForm& sum) {
    model_.network.hidden.push_back({to_column(sum, sum.last_unit() + 1), function});
    return LinearForm::of_unit(units() - 1);
  }

  const FannNet& net_;
  Model model_;
  std::vector<LinearForm> values_;  ///< Each FANN neuron so far, in the model's units.
};

}  // namespace

Model import_fann(const FannNet& net) { return Importer(net).convert(); }

}  // namespace cascore
