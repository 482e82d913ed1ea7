#pragma once

#include <algorithm>
#include <cmath>

#include "sw/learn/recipe_policy.h"

namespace cascore {

/// The passes over the output weights.
template <typename Arithmetic>
class OutputPasses {
 public:
  OutputPasses(Datapath<Arithmetic>& path, RecipePolicy<Arithmetic>& recipe)
      : path_(path), recipe_(recipe) {}

  void solve(const Pass& pass) {
    path_.table.store(window(pass), Weights::from(recipe_.first_outputs(pass)));
  }

  void descend(const Pass& pass) {
    sweep(pass, path_.rows.training(), parameters_.hinge,
          [&](const Group& group, Block& block) { add_gradient(pass, group, block); });
    path_.result.error = path_.mean(path_.sums.errors.front(), shape_.train_rows);
    path_.result.missed = worst_ >= parameters_.score_threshold || std::isnan(path_.result.error);
    recipe_.move_outputs(pass, sums());
    path_.table.store(path_.table_map.outputs(pass.next_output_buffer, pass.units), path_.weights);
  }

  void validate(const Pass& pass) {
    sweep(pass, path_.rows.validation(), parameters_.hinge,
          [](const Group& /*group*/, Block& /*block*/) {});
    path_.result.error = path_.mean(path_.sums.errors.front(), shape_.validation_rows);
  }

  /// CBP's candidates apply the hinge themselves, after adding their share.
  void store_residuals(const Pass& pass) {
    sweep(pass, path_.rows.training(), parameters_.hinge && parameters_.correlate,
          [&](const Group& group, Block& block) {
            for (int output = 0; output < group.size; ++output) {
              copy_column(&path_.values(0, output), block.rows,
                          block.word(RowMap::residuals() + group.first + output));
            }
          });
    recipe_.finish_residuals();
  }

  void receive() {
    Sample& sample = path_.sample;
    path_.result.ended = !path_.stream->next(sample);
    if (path_.result.ended) return;
    path_.result.learns = sample.learns;
    write_row(path_.arithmetic, sample.inputs, sample.targets, path_.rows.sample().front(), 0);
  }

  void answer(const Pass& pass) {
    path_.sums.answer.resize(shape_.outputs);
    sweep(pass, path_.rows.sample(), parameters_.hinge,
          [&](const Group& group, Block& block) { add_gradient(pass, group, block); });
    path_.stream->answer(path_.sums.answer);
    if (!pass.learns) return;
    follow_delta_rule(pass);
    path_.table.store(window(pass), path_.weights);
  }

 private:
  Eigen::MatrixXd& sums() { return path_.sums.products.front(); }
  [[nodiscard]] Window window(const Pass& pass) const {
    return path_.table_map.outputs(pass.output_buffer, pass.units);
  }

  /// Calls `use` whenever the datapath's `values` hold a group's errors for a block.
  template <typename Use>
  void sweep(const Pass& pass, std::span<Block> blocks, bool hinge, Use use) {
    path_.load(window(pass), 0, 0, pass.units);
    sums().setZero(pass.units + 1, shape_.outputs);
    path_.sweep(shape_.outputs, blocks, [&](const Group& group, Block& block) {
      path_.weigh(group, block, pass.units);
      recipe_.form_outputs(group, block.rows);
      for (int column = 0; column < group.size; ++column) {
        const int output = group.first + column;
        if (pass.streaming) path_.sums.answer[output] = static_cast<float>(path_.values(0, column));
        const ErrorSums errors = recipe_.compare(
            column, block.word(path_.row_map.targets() + output), hinge, block.rows);
        sums()(pass.units, output) += errors.squares;
        worst_ = std::max(worst_, errors.worst);
      }
      use(group, block);
    });
    path_.sums.errors.push_back(exact_total(sums().row(pass.units)));
  }

  void add_gradient(const Pass& pass, const Group& group, Block& block) {
    path_.kernels.add_products(block.word(path_.row_map.units()), path_.values.data(), block.rows,
                               path_.links(sums(), group, 0, pass.units));
  }

  /// RTL twin: cascore_delta_rule.
  void follow_delta_rule(const Pass& pass) {
    constexpr double kLargestStep = 1.0 / (1 << Streaming::kLargestStepShift);
    const Arithmetic arithmetic = path_.arithmetic;
    const Streaming streaming = parameters_.streaming;
    auto& [values, remainders, signs] = path_.weights;
    if (pass.fresh) remainders.setConstant(arithmetic.first_remainder());
    signs.setZero();
    std::uint64_t saturations = 0;
    for (int output = 0; output < shape_.outputs; ++output) {
      for (int unit = 0; unit < pass.units; ++unit) {
        double& weight = values(unit, output);
        const double gradient =
            arithmetic.mean(sums()(unit, output), streaming.shift, saturations) +
            (unit > 0 ? streaming.decay * weight : 0);
        arithmetic.nudge(gradient * kLargestStep, weight, remainders(unit, output), saturations);
      }
    }
    path_.result.saturations += saturations;
  }

  Datapath<Arithmetic>& path_;
  RecipePolicy<Arithmetic>& recipe_;
  const Parameters& parameters_ = path_.parameters;
  const Shape& shape_ = path_.shape;
  double worst_ = 0;  ///< The size of the largest error in this pass.
};

}  // namespace cascore
