#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>

#include "sw/learn/kernels.h"

namespace cascore {

/// Solves the normal equations to working precision. `gram` has a row for each unit; its first
/// columns are the products with the targets, and the rest those with the units.
Eigen::MatrixXd solve_exactly(const Eigen::MatrixXd& gram);

/// The arithmetic policy of the `float` engine: nothing is rounded to a format or saturated.
/// FixedArithmetic documents the members. `Real` is double only where tests take differences.
template <typename Real>
class FloatArithmetic {
 public:
  using Scalar = Real;

  [[nodiscard]] const Kernels<Scalar>& kernels() const { return *kernels_; }
  [[nodiscard]] float nearest_value(float value) const { return value; }

  template <typename Sum>
  [[nodiscard]] double mean(Sum sum, int shift, std::uint64_t& /*saturations*/) const {
    return static_cast<double>(sum) / static_cast<double>(1U << shift);
  }

  [[nodiscard]] double saturate_weight(double weight, std::uint64_t& /*saturations*/) const {
    return weight;
  }
  [[nodiscard]] Scalar forward_weight(double weight) const { return static_cast<Scalar>(weight); }
  [[nodiscard]] double round_step(double step) const { return std::max(step, kSmallestStep); }
  [[nodiscard]] double floor_weight(double weight) const { return weight; }

  [[nodiscard]] double first_remainder() const { return 0; }
  void nudge(double change, double& weight, double& /*remainder*/,
             std::uint64_t& /*saturations*/) const {
    weight -= change;
  }

  [[nodiscard]] Eigen::MatrixXd solve(const Eigen::MatrixXd& gram, int /*sweeps*/,
                                      std::uint64_t& /*saturations*/) const {
    return solve_exactly(gram);
  }

 private:
  static constexpr double kSmallestStep = 0x1p-16;

  std::shared_ptr<const Kernels<Scalar>> kernels_ = float_kernels<Real>();
};

}  // namespace cascore
