#pragma once

#include <Eigen/Core>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "sw/learn/formats.h"
#include "sw/learn/lanes.h"

namespace cascore {

/// The arithmetic policy of the `fixed` engine: the chip's arithmetic, bit for bit.
///
/// Numbers are doubles on the grid of their format. A product of two 16-bit numbers, summed over
/// a million rows, needs 51 bits, so those sums are exact in any order. Only the squared error,
/// summed over outputs too, can be longer; it is a long double.
class FixedArithmetic {
 public:
  using Scalar = double;
  using Word = std::int16_t;
  using Vector = Lanes<Scalar>;
  static_assert(std::numeric_limits<long double>::digits >= 64);

  explicit FixedArithmetic(const Formats& formats);

  [[nodiscard]] const Formats& formats() const { return formats_; }

  [[nodiscard]] Scalar from_word(Word word) const { return word * lsb_; }
  [[nodiscard]] Word to_word(Scalar value) const {
    return static_cast<Word>(
        std::clamp(std::floor(value * scale_ + 0.5), lowest_ * scale_, highest_ * scale_));
  }

  /// Rounds a sum of products to the value format's grid; a tie goes up.
  [[nodiscard]] Vector round(const Vector& sum) const {
    return (sum * scale_ + 0.5).floor() * lsb_;
  }

  /// What a linear output makes of its weighted sum.
  [[nodiscard]] Vector output(const Vector& sum) const { return round(sum); }

  /// Limits rounded values to the value format, and notes in `tally` each one that it changed.
  [[nodiscard]] Vector saturate(const Vector& value, Vector& tally) const {
    Vector limited = value.max(lowest_).min(highest_);
    tally += (value - limited).abs().min(lsb_);
    return limited;
  }
  [[nodiscard]] std::uint64_t count(const Vector& tally) const {
    return static_cast<std::uint64_t>(tally.sum() * scale_);
  }

  /// Looks up tanh and its slope for sums that are not yet rounded.
  /// RTL twin: cascore_activation.
  [[nodiscard]] Activation<Scalar> activate(const Vector& sum) const {
    const Lanes<int> entries = ((sum + lsb_ / 2) * entries_per_unit_ + half_table_)
                                   .max(0.0)
                                   .min(2 * half_table_ - 1)
                                   .cast<int>();
    Activation<Scalar> activation;
    for (int lane = 0; lane < kLanes; ++lane) {
      activation.value[lane] = values_[entries[lane]];
      activation.slope[lane] = slopes_[entries[lane]];
    }
    return activation;
  }

  /// Divides an exact sum by 2^shift, rounding down to the mean format.
  [[nodiscard]] static double mean(long double sum, int shift, std::uint64_t& saturations);

  [[nodiscard]] double saturate_weight(double weight, std::uint64_t& saturations) const {
    const double limited = formats_.weight.saturate(weight);
    saturations += limited != weight ? 1 : 0;
    return limited;
  }
  /// What a multiplier sees of a weight.
  [[nodiscard]] Scalar forward_weight(double weight) const { return forward_.floor(weight); }
  /// Rounds a step up, so that it can always grow and never reaches zero.
  [[nodiscard]] double round_step(double step) const {
    return std::ceil(step * formats_.weight.scale()) * formats_.weight.lsb();
  }
  [[nodiscard]] double floor_weight(double weight) const { return formats_.weight.floor(weight); }

  /// While streaming, a weight has kRemainderBits more bits, kept in place of its Rprop step. They
  /// start at one half, so that the weight proper is the nearest one.
  static constexpr int kRemainderBits = 14;
  [[nodiscard]] double first_remainder() const {
    return (1 << (kRemainderBits - 1)) * formats_.weight.lsb();
  }
  /// Takes a change, rounded to those bits, from a weight.
  /// RTL twin: cascore_delta_rule.
  void nudge(double change, double& weight, double& remainder, std::uint64_t& saturations) const {
    const Format coarse = formats_.weight;
    const Format fine{coarse.bits + kRemainderBits, coarse.fraction + kRemainderBits};
    const double moved = weight + remainder / (1 << kRemainderBits) -
                         std::floor(change * fine.scale() + 0.5) * fine.lsb();
    const double limited = fine.saturate(moved);
    saturations += limited != moved ? 1 : 0;
    weight = floor_weight(limited);
    remainder = (limited - weight) * (1 << kRemainderBits);
  }

  /// Solves the normal equations (see solve_exactly) by Gauss-Seidel sweeps without a divider.
  /// RTL twin: cascore_solver.
  [[nodiscard]] Eigen::MatrixXd solve(const Eigen::MatrixXd& gram, int sweeps,
                                      std::uint64_t& saturations) const;

 private:
  Formats formats_;
  Format forward_;
  double scale_;
  double lsb_;
  double lowest_;
  double highest_;
  double half_table_;
  double entries_per_unit_;
  std::vector<double> values_;
  std::vector<double> slopes_;
};

}  // namespace cascore
