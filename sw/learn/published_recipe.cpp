#include "sw/learn/published_recipe.h"

#include <algorithm>
#include <cmath>

namespace cascore {
namespace {

/// A descendant must beat a sibling by this much, which keeps the net shallow.
constexpr double kDescendantHandicap = 0.8;
constexpr float kFlatSpotOffset = 0.1F;

/// Moves one weight by Fahlman's Quickprop: to the minimum of the parabola through this slope and
/// the last, but at most twice as far as last time, plus a plain gradient step while the slope
/// keeps its direction.
void quickprop(double slope, double epsilon, double& weight, double& step, double& last_slope) {
  constexpr double kMaxGrowth = 2;
  constexpr double kShrink = kMaxGrowth / (1 + kMaxGrowth);
  // Selections in place of branches: the cases are as good as random.
  const double plain = slope * step <= 0 ? -epsilon * slope : 0;
  const bool still_steep = (slope - kShrink * last_slope) * step <= 0;
  const double to_minimum = step * slope / (last_slope - slope);
  const double jump = slope != last_slope ? to_minimum : 0;
  const double next = plain + (still_steep ? kMaxGrowth * step : jump);
  weight += next;
  step = next;
  last_slope = slope;
}

}  // namespace

Eigen::MatrixXd PublishedRecipe::first_outputs(const Pass& pass) {
  return draw_weights(path_.table_map.outputs(0, pass.units), pass.units, pass.units);
}

/// The published outputs and targets span -0.5 to 0.5. Here both are doubled, which makes an output
/// tanh of half its sum.
void PublishedRecipe::form_outputs(const Group& group, int rows) {
  if (!parameters_.hinge) return;
  path_.values.leftCols(group.size) *= 0.5F;
  for (int output = 0; output < group.size; ++output) {
    path_.kernels.activate(Function::kTanh, rows, &path_.values(0, output),
                           &path_.slopes(0, output), path_.result.saturations);
  }
}

ErrorSums PublishedRecipe::compare(int column, const float* targets, bool /*hinge*/, int rows) {
  const ErrorSums errors = RecipePolicy::compare(column, targets, false, rows);
  if (parameters_.hinge) {
    path_.values.col(column).head(rows).array() *=
        (path_.slopes.col(column).head(rows).array() * 0.25F + kFlatSpotOffset) * 0.5F;
  }
  return errors;
}

void PublishedRecipe::move_outputs(const Pass& pass, const Eigen::MatrixXd& sums) {
  descend(sums, pass.units, published_.output.epsilon / path_.shape.train_rows,
          published_.output.decay);
}

/// Centres each output's errors and divides them by the sum of all their squares. A candidate's sum
/// of products with them is then the published, normalised covariance.
void PublishedRecipe::finish_residuals() {
  const auto residuals = [&](Block& block) {
    return block.words.block(0, RowMap::residuals(), block.rows, path_.shape.outputs);
  };
  Eigen::RowVectorXd means = Eigen::RowVectorXd::Zero(path_.shape.outputs);
  double squares = 0;
  for (Block& block : path_.rows.training()) {
    means += residuals(block).cast<double>().colwise().sum() / path_.shape.train_rows;
    squares += residuals(block).cast<double>().squaredNorm();
  }
  for (Block& block : path_.rows.training()) {
    residuals(block) =
        ((residuals(block).cast<double>().rowwise() - means) / std::max(squares, 1e-20))
            .cast<float>();
  }
}

double PublishedRecipe::start_range(int /*fan_in*/) const {
  return std::ldexp(4.0, -parameters_.start_shift);
}

/// Quickprop doubles its steps on a plateau, and so would throw a steep source that is wired well
/// off the edge. The first copy therefore takes back any step that lowered its score.
void PublishedRecipe::review(const Pass& pass, const Cohort& cohort, Eigen::MatrixXd& sums) {
  if (cohort.source == 0) return;
  Weights& weights = path_.weights;
  const Eigen::Index links = weights.values.rows() - cohort.incoming();
  auto found = sums.col(0).head(weights.values.rows());
  const auto before = weights.slopes.col(0);
  if (found.tail(links).lpNorm<1>() >= before.tail(links).lpNorm<1>()) return;
  found = before;
  weights.values.col(0) -= weights.steps.col(0);
  weights.steps.col(0).setZero();
  path_.table.store(path_.table_map.pool(pass.pool_buffer, cohort), weights);
}

long double PublishedRecipe::score(const Pass& pass, const Cohort& cohort,
                                   const Eigen::MatrixXd& sums, int column) const {
  const Eigen::Index links = path_.weights.values.rows() - cohort.incoming();
  const double handicap = cohort.fan_in > pass.fan_in ? kDescendantHandicap : 1;
  return -handicap * sums.col(column).segment(cohort.incoming(), links).lpNorm<1>() /
         cohort.outputs;
}

void PublishedRecipe::move_candidates(const Pass& /*pass*/, const Cohort& cohort,
                                      const Eigen::MatrixXd& sums) {
  const double epsilon =
      cohort.source != 0 ? published_.source_epsilon : published_.candidate.epsilon;
  descend(sums, cohort.incoming(), epsilon / path_.shape.train_rows / cohort.fan_in,
          published_.candidate.decay);
  oppose_covariances(cohort, sums);
  // The outgoing weights remember the covariances in place of a slope.
  const Eigen::Index links = path_.weights.values.rows() - cohort.incoming();
  path_.weights.slopes.bottomRows(links) = sums.middleRows(cohort.incoming(), links);
}

Eigen::VectorXd PublishedRecipe::first_outgoing(int links) const {
  return -path_.weights.slopes.col(0).tail(links);
}

/// The net returns the half sum, because classes far out on tanh's flats could not be told apart.
void PublishedRecipe::finish_network(const Parameters& parameters, Network& network) {
  if (parameters.hinge) network.outputs /= 2;
}

void PublishedRecipe::descend(const Eigen::MatrixXd& sums, int rows, double epsilon, double decay) {
  auto& [values, steps, slopes] = path_.weights;
  for (int column = 0; column < values.cols(); ++column) {
    for (int row = 0; row < rows; ++row) {
      quickprop(sums(row, column) + decay * values(row, column), epsilon, values(row, column),
                steps(row, column), slopes(row, column));
    }
  }
}

}  // namespace cascore
