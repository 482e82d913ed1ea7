#include "sw/exchange/fann_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/learn/source_program.h"
#include "sw/model/fann_file.h"
#include "sw/model/linear_form.h"

namespace cascore {
namespace {

/// FANN demands each of these, in this order. They are its defaults, and only steer training.
constexpr std::string_view kTrainingFields = R"(learning_rate=0.7
connection_rate=1
network_type=1
learning_momentum=0
training_algorithm=2
train_error_function=1
train_stop_function=0
cascade_output_change_fraction=0.01
quickprop_decay=-0.0001
quickprop_mu=1.75
rprop_increase_factor=1.2
rprop_decrease_factor=0.5
rprop_delta_min=0
rprop_delta_max=50
rprop_delta_zero=0.1
cascade_output_stagnation_epochs=12
cascade_candidate_change_fraction=0.01
cascade_candidate_stagnation_epochs=12
cascade_max_out_epochs=150
cascade_min_out_epochs=50
cascade_max_cand_epochs=150
cascade_min_cand_epochs=50
cascade_num_candidate_groups=2
bit_fail_limit=0.35
cascade_candidate_limit=1000
cascade_weight_multiplier=0.4
cascade_activation_functions_count=10
cascade_activation_functions=3 5 7 8 10 11 14 15 16 17
cascade_activation_steepnesses_count=4
cascade_activation_steepnesses=0.25 0.5 0.75 1
)";

/// Builds the net neuron by neuron. Forms number the bias 0 and the inputs from 1, where FANN has
/// the bias after the inputs.
class Writer {
 public:
  /// Returns each input as the model's net sees it.
  std::vector<LinearForm> add_inputs(const Encoding& encoding) {
    std::vector<LinearForm> scaled;
    for (const auto& [name, map] : encoding.network_inputs()) {
      scaled.push_back(LinearForm::of_unit(units()).affine(1 / map.spread, map.apply(0)));
      bounds_.push_back(std::abs(map.centre) + kInputLimit * map.spread);
    }
    has_bounds_ = encoding.clamps;
    inputs_ = units() - 1;
    layer_sizes_ = {units()};
    layer_start_ = 0;
    for (auto next = scaled.begin(); const InputColumn& column : encoding.inputs) {
      if (encoding.clamps && column.categories.empty()) {
        *next = apply(Function::kClipped, next->affine(1 / kInputLimit, 0)).affine(kInputLimit, 0);
      }
      next += static_cast<std::ptrdiff_t>(column.width());
    }
    return scaled;
  }

  LinearForm apply(Function function, const LinearForm& sum) {
    if (function == Function::kLinear) return sum;
    if (function == Function::kSigmoid)
      return apply(Function::kTanh, sum.affine(0.5, 0)).affine(0.5, 0);
    if (function == Function::kRelu && has_bounds_) return rectify(sum);
    const auto* found = std::ranges::find_if(kFannActivations, [&](const FannActivation& each) {
      return each.function == function && each.gain == 1;
    });
    return add_hidden(static_cast<int>(found - kFannActivations.begin()),
                      sum.affine(1 / found->scale, 0));
  }

  std::string finish(const std::vector<LinearForm>& outputs) {
    start_layer();
    for (const LinearForm& output : outputs) add_neuron(0, output);
    return fmt::format(
        "FANN_FLO_2.1\nnum_layers={}\n{}layer_sizes={} \nscale_included=0\n"
        "neurons (num_inputs, activation_function, activation_steepness)={}{}\n"
        "connections (connected_to_neuron, weight)={}\n",
        layer_sizes_.size(), kTrainingFields, fmt::join(layer_sizes_, " "),
        fmt::join(std::vector<std::string_view>(inputs_ + 1, "(0, 0, 0) "), ""), neurons_, links_);
  }

 private:
  [[nodiscard]] int units() const { return static_cast<int>(bounds_.size()); }

  void start_layer() {
    layer_start_ = units();
    layer_sizes_.push_back(0);
  }

  [[nodiscard]] double bound_on(const LinearForm& sum) const {
    double bound = 0;
    for (const auto& [unit, weight] : sum.weights) bound += std::abs(weight) * bounds_[unit];
    return bound;
  }

  /// FANN 2.2 has no rectifier. Its linear piece is one for sums up to 1.
  LinearForm rectify(const LinearForm& sum) {
    constexpr int kLinearPiece = 12;
    const double bound = std::max(bound_on(sum), 1.0);
    return add_hidden(kLinearPiece, sum.affine(1 / bound, 0)).affine(bound, 0);
  }

  LinearForm add_hidden(int activation, const LinearForm& sum) {
    if (layer_sizes_.size() == 1 || sum.last_unit() >= layer_start_) start_layer();
    add_neuron(activation, sum);
    return LinearForm::of_unit(units() - 1);
  }

  /// FANN ignores the numbers in a link, so each neuron gets one from every earlier layer's.
  void add_neuron(int activation, LinearForm sum) {
    const double bound = bound_on(sum);
    // A lower steepness, with larger weights, moves FANN's limit on z out of reach.
    const Function function = kFannActivations.at(activation).function;
    const bool saturates = function == Function::kTanh || function == Function::kClipped;
    const double steepness =
        saturates ? 1 : std::min(1.0, std::exp2(std::floor(std::log2(kFannSumLimit / bound))));

    neurons_ += fmt::format("({}, {}, {}) ", layer_start_, activation, steepness);
    for (int from = 0; from < layer_start_; ++from) {
      const int unit = from > inputs_ ? from : (from + 1) % (inputs_ + 1);
      const auto weight = static_cast<float>(sum.weights[unit] / steepness);
      if (!std::isfinite(weight)) {
        throw InputError(
            "with the scaling in them, the weights are beyond FANN's single precision");
      }
      links_ += fmt::format("({}, {}) ", from, weight);
    }
    ++layer_sizes_.back();
    const bool is_relu = function == Function::kRelu || function == Function::kLeakyRelu;
    bounds_.push_back(is_relu ? bound : 1);
  }

  int inputs_ = 0;
  bool has_bounds_ = false;        ///< No input can take a unit beyond its bound.
  std::vector<double> bounds_{1};  ///< On the magnitude of each unit.
  std::vector<int> layer_sizes_;
  int layer_start_ = 0;
  std::string neurons_;
  std::string links_;
};

/// FANN takes and gives numbers in single precision. Beyond this offset, in spreads, that is so
/// coarse that its answers would differ.
void require_small_offset(const std::string& name, const AffineMap& map) {
  constexpr double kLargestOffset = 1024;
  if (std::abs(map.centre) <= kLargestOffset * map.spread) return;
  throw InputError(fmt::format(
      "column {} varies by {:.3g} around {:.10g}, which FANN's single precision cannot follow; "
      "take that offset off the column and train again, or use --format c",
      excerpt(name), map.spread, map.centre));
}

}  // namespace

std::string to_fann(const Model& model) {
  for (const InputColumn& input : model.encoding.inputs)
    require_small_offset(input.name, input.map);
  for (const TargetColumn& target : model.encoding.targets) {
    require_small_offset(target.name, target.map);
  }
  Writer writer;
  std::vector<LinearForm> slots = writer.add_inputs(model.encoding);
  slots.insert(slots.begin(), LinearForm::of_unit(0));
  const SourceProgram program = compile(model.network);
  for (const Dot& dot : program.forward) {
    LinearForm sum;
    for (int slot = dot.first; const double weight : dot.weights) sum.add(slots[slot++], weight);
    slots.push_back(writer.apply(dot.function, sum));
  }
  std::vector<LinearForm> outputs(slots.begin() + program.first_output(), slots.end());
  if (model.encoding.task == Task::kRegress) {
    for (std::size_t output = 0; output < outputs.size(); ++output) {
      const AffineMap& map = model.encoding.targets[output].map;
      outputs[output] = outputs[output].affine(map.spread, map.centre);
    }
  }
  return writer.finish(outputs);
}

}  // namespace cascore
