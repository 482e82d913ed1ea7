#pragma once

#include "sw/learn/float_arithmetic.h"
#include "sw/learn/network.h"
#include "sw/learn/recipe_policy.h"

namespace cascore {

/// CC and KBCC as they were published: random start weights, sigmoid outputs for classes, Quickprop
/// and a normalised covariance. It needs floating point, and Parameters::published.
class PublishedRecipe final : public RecipePolicy<FloatArithmetic<float>> {
 public:
  using RecipePolicy::RecipePolicy;

  Eigen::MatrixXd first_outputs(const Pass& pass) override;
  void form_outputs(const Group& group, int rows) override;
  ErrorSums compare(int column, const float* targets, bool hinge, int rows) override;
  void move_outputs(const Pass& pass, const Eigen::MatrixXd& sums) override;
  void finish_residuals() override;

  [[nodiscard]] double start_range(int fan_in) const override;
  void review(const Pass& pass, const Cohort& cohort, Eigen::MatrixXd& sums) override;
  [[nodiscard]] long double score(const Pass& pass, const Cohort& cohort,
                                  const Eigen::MatrixXd& sums, int column) const override;
  void move_candidates(const Pass& pass, const Cohort& cohort,
                       const Eigen::MatrixXd& sums) override;
  [[nodiscard]] Eigen::VectorXd first_outgoing(int links) const override;

  /// Gives a net that this recipe learned the linear outputs of every other.
  static void finish_network(const Parameters& parameters, Network& network);

 private:
  void descend(const Eigen::MatrixXd& sums, int rows, double epsilon, double decay);

  const Published& published_ = parameters_.published.value();
};

}  // namespace cascore
