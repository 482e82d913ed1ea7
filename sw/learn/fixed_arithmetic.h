#pragma once

#include <Eigen/Core>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>

#include "sw/learn/formats.h"
#include "sw/learn/kernels.h"

namespace cascore {

/// Each entry holds the function at the middle of its interval.
TanhTable activation_table(const Formats& formats);

/// The arithmetic policy of the `fixed` engine: the chip's arithmetic, bit for bit.
///
/// Numbers are doubles on the grid of their format. A product of two 16-bit numbers, summed over
/// a million rows, needs 51 bits, so those sums are exact in any order. Only the squared error,
/// summed over outputs too, can be longer; it is a long double.
class FixedArithmetic {
 public:
  using Scalar = double;
  using Word = std::int16_t;
  static_assert(std::numeric_limits<long double>::digits >= 64);

  explicit FixedArithmetic(const Formats& formats);

  [[nodiscard]] const Formats& formats() const { return formats_; }

  [[nodiscard]] const Kernels<Scalar>& kernels() const { return *kernels_; }

  [[nodiscard]] float from_word(Word word) const { return static_cast<float>(word * value_lsb_); }
  [[nodiscard]] Word to_word(double value) const {
    return static_cast<Word>(formats_.value.nearest_code(value));
  }
  [[nodiscard]] float nearest_value(float value) const { return from_word(to_word(value)); }

  /// What the activation table gives for one sum.
  [[nodiscard]] TanhTable::Entry tanh(double sum) const;

  /// Divides an exact sum by 2^shift, rounding down to the mean format.
  template <typename Sum>
  [[nodiscard]] static double mean(Sum sum, int shift, std::uint64_t& saturations) {
    constexpr Format kFormat = Formats::mean();
    const auto code = static_cast<std::int64_t>(sum * kFormat.scale()) >> shift;
    const double exact = static_cast<double>(code) * kFormat.lsb();
    const double limited = kFormat.saturate(exact);
    saturations += limited != exact ? 1 : 0;
    return limited;
  }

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
  double value_lsb_;
  std::shared_ptr<const Kernels<Scalar>> kernels_;
};

}  // namespace cascore
