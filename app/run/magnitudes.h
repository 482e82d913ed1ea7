#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

namespace cascore {

/// The sizes of any number of values, counted by octave.
class Magnitudes {
 public:
  void add(double value) {
    ++count_;
    if (value == 0) return;
    ++nonzero_;
    const double size = std::abs(value);
    least_ = std::min(least_, size);
    greatest_ = std::max(greatest_, size);
    ++octaves_[std::clamp(std::ilogb(size), -kReach, kReach) + kReach];
  }

  template <typename Matrix>
  void add_all(const Matrix& values) {
    for (const double value : values.reshaped()) add(value);
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] std::int64_t nonzero() const { return nonzero_; }

  // The rest describe the values other than zero, and need one.
  [[nodiscard]] double least() const { return least_; }
  [[nodiscard]] double greatest() const { return greatest_; }
  /// The exponent of the power of two at or below the size that this share of them reach.
  [[nodiscard]] int octave_of(double share) const {
    double below = 0;
    for (int octave = -kReach; octave < kReach; ++octave) {
      below += static_cast<double>(octaves_[octave + kReach]);
      if (below >= share * static_cast<double>(nonzero_)) return octave;
    }
    return kReach;
  }

 private:
  static constexpr int kReach = 64;

  std::array<std::int64_t, 2 * kReach + 1> octaves_{};
  std::int64_t count_ = 0;
  std::int64_t nonzero_ = 0;
  double least_ = std::numeric_limits<double>::infinity();
  double greatest_ = 0;
};

}  // namespace cascore
