#pragma once

#include <bit>
#include <cmath>

#include "sw/learn/recipe_policy.h"
#include "sw/learn/rprop.h"

namespace cascore {

/// What the chip does: the pseudo-inverse, linear outputs, and Rprop.
/// RTL twin: cascore_store_engine.
template <typename Arithmetic>
class ChipRecipe final : public RecipePolicy<Arithmetic> {
 public:
  using RecipePolicy<Arithmetic>::RecipePolicy;

  Eigen::MatrixXd first_outputs(const Pass& pass) override {
    const int outputs = path_.shape.outputs;
    Eigen::MatrixXd& sums = path_.sums.products.front();
    sums.setZero(pass.units, outputs + pass.units);
    path_.sweep(outputs + pass.units, path_.rows.training(), [&](const Group& group, Block& block) {
      // The targets and the units lie side by side.
      copy_column(block.word(path_.row_map.targets() + group.first), group.size * kBlockRows,
                  path_.values.data());
      path_.kernels.add_products(block.word(path_.row_map.units()), path_.values.data(), block.rows,
                                 path_.links(sums, group, 0, pass.units));
    });
    Eigen::MatrixXd gram =
        sums.unaryExpr([&](double sum) { return path_.mean(sum, path_.shape.train_rows); });
    gram.diagonal(outputs).array() += parameters_.ridge;
    return path_.arithmetic.solve(gram, parameters_.sweeps, path_.result.saturations);
  }

  void move_outputs(const Pass& pass, const Eigen::MatrixXd& sums) override {
    descend(pass, sums, {0, pass.units, 1}, parameters_.output.first_step,
            parameters_.output_decay);
  }

  [[nodiscard]] double start_range(int fan_in) const override {
    const int fan_in_shift = (std::bit_width(static_cast<unsigned>(fan_in)) - 1) / 2;
    return std::ldexp(4.0, -parameters_.start_shift - fan_in_shift);
  }

  /// A covariance is scored with the signs that the epoch trained with.
  [[nodiscard]] long double score(const Pass& /*pass*/, const Cohort& cohort,
                                  const Eigen::MatrixXd& sums, int column) const override {
    const Eigen::MatrixXd& weights = path_.weights.values;
    if (parameters_.correlate && cohort.source == 0) {
      const Eigen::Index links = weights.rows() - cohort.incoming();
      return exact_total(sums.col(column)
                             .segment(cohort.incoming(), links)
                             .cwiseProduct(weights.col(column).tail(links)));
    }
    return exact_total(sums.col(column).tail(sums.rows() - weights.rows()));
  }

  void move_candidates(const Pass& pass, const Cohort& cohort,
                       const Eigen::MatrixXd& sums) override {
    const double step =
        cohort.source != 0 ? parameters_.sources.first_step : parameters_.candidate.first_step;
    descend(pass, sums, {0, cohort.incoming(), cohort.inputs}, step, parameters_.input_decay);
    if (parameters_.correlate) return this->oppose_covariances(cohort, sums);
    descend(pass, sums, {cohort.incoming(), static_cast<int>(path_.weights.values.rows())}, step,
            parameters_.output_decay);
  }

  [[nodiscard]] Eigen::VectorXd first_outgoing(int links) const override {
    // A weight of 1 could dwarf what is left of a regression's error.
    if (parameters_.correlate && !parameters_.hinge) return Eigen::VectorXd::Zero(links);
    return path_.weights.values.col(0).tail(links);
  }

 private:
  using RecipePolicy<Arithmetic>::path_;
  using RecipePolicy<Arithmetic>::parameters_;

  /// Some rows of the loaded weights. Those below `biases` do not decay.
  struct Span {
    int first = 0;
    int end = 0;
    int biases = 0;
  };

  /// `first_step` is used only in a fresh pass.
  void descend(const Pass& pass, const Eigen::MatrixXd& sums, const Span& span, double first_step,
               double decay) {
    auto& [values, steps, signs] = path_.weights;
    if (pass.fresh) {
      steps.middleRows(span.first, span.end - span.first).setConstant(first_step);
      signs.middleRows(span.first, span.end - span.first).setZero();
    }
    // Local copies, which no store to a weight can be taken to change.
    const Arithmetic arithmetic = path_.arithmetic;
    const int shift = mean_shift(path_.shape.train_rows);
    std::uint64_t saturations = 0;
    for (int column = 0; column < values.cols(); ++column) {
      for (int row = span.first; row < span.end; ++row) {
        double& weight = values(row, column);
        const double gradient = arithmetic.mean(sums(row, column), shift, saturations) +
                                (row >= span.biases ? decay * weight : 0);
        rprop(arithmetic, gradient, weight, steps(row, column), signs(row, column), saturations);
      }
    }
    path_.result.saturations += saturations;
  }
};

}  // namespace cascore
