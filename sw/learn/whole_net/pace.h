#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace cascore {

/// Chooses among three guards on a stream's step. An error that repeats the one before shows that
/// the net lags behind a drift, and one that undoes it shows that the net chases noise.
/// RTL twin: cascore_pace.
struct Pace {
  /// The step stays below half of what would cancel a sample's error through the outputs alone.
  static constexpr int kLeastGuard = 1;
  static constexpr int kMostGuard = 3;

  int guard = kLeastGuard;
  // Since the last review, with each error limited to 1:
  int samples = 0;
  double echo = 0;  ///< The sum of each error times the sign of the one before.
  double sizes = 0;
  std::vector<int> signs{};  ///< Of the latest errors.

  void hear(std::span<const float> errors) {
    ++samples;
    signs.resize(errors.size());
    for (std::size_t output = 0; output < errors.size(); ++output) {
      const double error = std::clamp(errors[output], -1.0F, 1.0F);
      echo += error * signs[output];
      sizes += std::abs(error);
      signs[output] = static_cast<int>(error > 0) - static_cast<int>(error < 0);
    }
  }

  void review() {
    if (8 * echo > sizes) guard = std::max(guard - 1, kLeastGuard);
    if (echo < 0) guard = std::min(guard + 1, kMostGuard);
    echo = sizes = samples = 0;
  }
};

}  // namespace cascore
