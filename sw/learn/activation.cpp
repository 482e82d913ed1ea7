#include "sw/learn/activation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace cascore {
namespace {

/// The pieces join where tanh is 0.5, 0.9 and 0.99. From there the value jumps to 1.
std::pair<double, double> stepwise_tanh(double sum) {
  constexpr std::array kSums{0.0, 0.54930615, 1.47221947, 2.64665246};
  constexpr std::array kValues{0.0, 0.5, 0.9, 0.99};
  for (std::size_t end = 1; end < kSums.size(); ++end) {
    if (std::abs(sum) >= kSums[end]) continue;
    const double slope = (kValues[end] - kValues[end - 1]) / (kSums[end] - kSums[end - 1]);
    return {std::copysign(kValues[end - 1] + slope * (std::abs(sum) - kSums[end - 1]), sum), slope};
  }
  return {std::copysign(1.0, sum), 0};
}

}  // namespace

std::pair<double, double> imported_function(Function function, double sum) {
  const auto bent = [sum](double slope_below_zero) {
    const double slope = sum < 0 ? slope_below_zero : 1;
    return std::pair(slope * sum, slope);
  };
  switch (function) {
    case Function::kClipped:
      return {std::clamp(sum, -1.0, 1.0), std::abs(sum) < 1 ? 1 : 0};
    case Function::kStep:
      return {sum < 0 ? -1 : 1, 0};
    case Function::kStepwise:
      return stepwise_tanh(sum);
    case Function::kElliott:
      return {sum / (1 + std::abs(sum)), std::pow(1 + std::abs(sum), -2)};
    case Function::kSine:
      return {std::sin(sum), std::cos(sum)};
    case Function::kRelu:
      return bent(0);
    case Function::kLeakyRelu:
      return bent(0.01);
    default:
      throw std::invalid_argument("not a function of an imported net");
  }
}

}  // namespace cascore
