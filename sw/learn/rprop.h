#pragma once

#include <algorithm>
#include <cstdint>

namespace cascore {

/// Moves one weight against its gradient by Rprop, which reads only the gradient's sign. The step
/// grows while the sign holds; when it flips, the step halves and the weight rests for an epoch.
/// RTL twin: cascore_rprop.
template <typename Arithmetic>
void rprop(const Arithmetic& arithmetic, double gradient, double& weight, double& step,
           double& last_sign, std::uint64_t& saturations) {
  constexpr double kLargestStep = 1;
  const double sign = static_cast<double>(gradient > 0) - static_cast<double>(gradient < 0);
  const double agreement = sign * last_sign;
  // Arithmetic in place of branches: the signs are as good as random.
  const double factor = 1 + 0.25 * std::max(agreement, 0.0) + 0.5 * std::min(agreement, 0.0);
  step = std::min(arithmetic.round_step(step * factor), kLargestStep);
  last_sign = sign * (1 + std::min(agreement, 0.0));
  weight = arithmetic.saturate_weight(weight - last_sign * step, saturations);
}

}  // namespace cascore
