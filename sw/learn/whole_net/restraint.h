#pragma once

#include <algorithm>
#include <cmath>

#include "sw/learn/whole_net/array.h"

namespace cascore {

/// About the root of 2^exponent, by a shift and a sum.
inline double root_of_power(int exponent) {
  return std::ldexp((exponent & 1) != 0 ? 1.5 : 1.0, exponent >> 1);
}

/// How hard noise, dropout and decay hold the net back. They follow the gap between the validation
/// and the training loss, so a noisy table gets much of them, and a clean curve next to none. Only
/// the leading ones of the two numbers count.
struct Restraint {
  double gap = 0;  ///< Smoothed over the rounds.
  double validation_loss = 0;

  void follow(double training, double validation) {
    constexpr double kSmoothing = 0x1p-2;
    constexpr double kLeastShare = 0x1p-3;
    const double now = std::max(validation - training, validation * kLeastShare);
    gap = Formats::mean().floor(gap + (now - gap) * kSmoothing);
    validation_loss = validation;
  }

  [[nodiscard]] double strength() const { return gap > 0 ? root_of_power(std::ilogb(gap)) : 0; }

  /// Noise on the inputs goes by the gap's share of the loss, since it also helps a net that has
  /// little loss left.
  [[nodiscard]] Noise noise(const WholeNet& recipe) const {
    constexpr double kReachPerDeviation = 1.75;
    constexpr double kMostDropout = 4;
    if (gap == 0 || validation_loss == 0) return {};
    const int share = std::min(std::ilogb(gap) - std::ilogb(validation_loss), 0);
    return {recipe.input_noise * kReachPerDeviation * root_of_power(share + 1),
            static_cast<int>(
                std::min(recipe.dropout * Noise::kKeptNeurons * strength() + 0.5, kMostDropout))};
  }
};

}  // namespace cascore
