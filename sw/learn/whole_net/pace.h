#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace cascore {

/// Chooses among three guards on a stream's step. An error that repeats the one before shows that
/// the net lags behind a drift, and one that undoes it shows that the net chases noise.
struct Pace {
  /// The step stays below half of what would cancel a sample's error through the outputs alone.
  static constexpr int kLeastGuard = 1;
  static constexpr int kMostGuard = 3;

  int guard = kLeastGuard;
  double echo = 0;  ///< Each error times the one before, summed since the last review.
  double squares = 0;
  std::vector<float> errors{};  ///< Of the latest sample, limited to 1.

  void hear(std::span<const float> latest) {
    errors.resize(latest.size());
    for (std::size_t output = 0; output < latest.size(); ++output) {
      const float error = std::clamp(latest[output], -1.0F, 1.0F);
      echo += static_cast<double>(error) * errors[output];
      squares += static_cast<double>(error) * error;
      errors[output] = error;
    }
  }

  void review() {
    if (8 * echo > squares) guard = std::max(guard - 1, kLeastGuard);
    if (echo < 0) guard = std::min(guard + 1, kMostGuard);
    echo = squares = 0;
  }
};

}  // namespace cascore
