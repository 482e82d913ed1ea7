#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace cascore {

/// Moves one weight against its gradient by Rprop, which reads only the gradient's sign. The step
/// grows while the sign holds; when it flips, the step halves and the weight rests for an epoch.
/// RTL twin: cascore_rprop.
template <typename Arithmetic>
void rprop(const Arithmetic& arithmetic, double gradient, double& weight, double& step,
           double& last_sign, std::uint64_t& saturations) {
  constexpr double kLargestStep = 1;
  // Tables, which no compiler turns into branches: the signs are as good as random.
  static constexpr std::array kFactors{0.5, 1.0, 1.25};
  static constexpr std::array kSigns{-1.0, 0.0, 1.0};
  const auto sign_of = [](double value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
  };
  const int sign = sign_of(gradient);
  const int agreement = sign * sign_of(last_sign);
  step = std::min(arithmetic.round_step(step * kFactors[1 + agreement]), kLargestStep);
  last_sign = kSigns[1 + sign * static_cast<int>(agreement >= 0)];
  weight = arithmetic.saturate_weight(weight - last_sign * step, saturations);
}

}  // namespace cascore
