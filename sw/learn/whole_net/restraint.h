#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sw/learn/whole_net/array.h"
#include "sw/learn/whole_net/recipe.h"

namespace cascore {

/// A number times about the root of 2^exponent, rounded down: a sum and a shift.
/// RTL twin: cascore_net_pkg::times_root.
constexpr std::int64_t times_root(std::int64_t number, int exponent) {
  constexpr int kRoom = 7;
  return number * (2 + (exponent & 1)) << kRoom >> (kRoom + 1 - (exponent >> 1));
}

/// How hard noise, dropout and decay hold the net back. They follow the gap between the validation
/// and the training loss, so a noisy table gets much of them, and a clean curve next to none. Only
/// the leading ones of the two numbers count. Both are codes of the mean format.
/// RTL twin: cascore_restraint.
struct Restraint {
  int gap = 0;  ///< Smoothed over the rounds.
  int validation_loss = 0;

  void follow(int training, int validation) {
    gap += (std::max(validation - training, validation >> 3) - gap) >> 2;
    validation_loss = validation;
  }

  [[nodiscard]] Decay decay(const DescentRecipe& recipe, int cooling) const {
    const auto scaled = [&](int code) {
      const auto gain = static_cast<double>(times_root(code, exponent_of(gap) - 2 * cooling));
      return gap > 0 ? Decay::kFormat.saturate(gain * Decay::kFormat.lsb()) : 0;
    };
    return {scaled(recipe.l2_decay), scaled(recipe.l1_decay)};
  }

  /// Noise on the inputs goes by the gap's share of the loss, since it also helps a net that has
  /// little loss left.
  [[nodiscard]] Noise noise(const DescentRecipe& recipe) const {
    constexpr Format kRange = DescentRecipe::kRange;
    if (gap == 0 || validation_loss == 0) return {};
    const int share = std::min(exponent_of(gap) - exponent_of(validation_loss), 0);
    const std::int64_t silent =
        (times_root(recipe.dropout, exponent_of(gap)) + kRange.code(0.5)) >> kRange.fraction;
    return {static_cast<double>(times_root(recipe.input_noise, share + 1)) * kRange.lsb(),
            static_cast<int>(std::min<std::int64_t>(silent, Noise::kMostDropout))};
  }

 private:
  static int exponent_of(int code) {
    return std::bit_width(static_cast<unsigned>(code)) - 1 - Formats::mean().fraction;
  }
};

}  // namespace cascore
