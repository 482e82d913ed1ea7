#include "sw/learn/fixed_arithmetic.h"

#include <bit>

namespace cascore {
namespace {

constexpr double kTableRange = 4;

}  // namespace

FixedArithmetic::FixedArithmetic(const Formats& formats)
    : formats_(formats),
      forward_(formats.forward_weight()),
      scale_(formats.value.scale()),
      lsb_(formats.value.lsb()),
      lowest_(formats.value.lowest()),
      highest_(formats.value.highest()),
      half_table_(1 << formats.table_bits),
      entries_per_unit_(half_table_ / kTableRange) {
  // Each entry holds the function at the middle of its interval.
  for (int entry = 0; entry < 2 * half_table_; ++entry) {
    const double middle = (entry - half_table_ + 0.5) / entries_per_unit_;
    const double magnitude = std::tanh(std::abs(middle));
    values_.push_back(std::copysign(formats.value.nearest(magnitude), middle));
    slopes_.push_back(forward_weight(formats.weight.nearest(1 - magnitude * magnitude)));
  }
}

double FixedArithmetic::mean(long double sum, int shift, std::uint64_t& saturations) {
  const Format format = Formats::mean();
  const auto code = static_cast<std::int64_t>(sum * format.scale()) >> shift;
  const double exact = static_cast<double>(code) * format.lsb();
  const double limited = format.saturate(exact);
  saturations += limited != exact ? 1 : 0;
  return limited;
}

Eigen::MatrixXd FixedArithmetic::solve(const Eigen::MatrixXd& gram, int sweeps,
                                       std::uint64_t& saturations) const {
  using Integers = Eigen::Matrix<std::int64_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const Integers entries = (gram * Formats::mean().scale()).cast<std::int64_t>();
  const Format weight = formats_.weight;
  const Eigen::Index units = gram.rows();
  const Eigen::Index outputs = gram.cols() - units;

  Integers solution = Integers::Zero(outputs, units);
  for (Eigen::Index output = 0; output < outputs; ++output) {
    auto weights = solution.row(output);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      for (Eigen::Index unit = 0; unit < units; ++unit) {
        const std::int64_t excess =
            entries.row(unit).tail(units).dot(weights) - entries(unit, output) * weight.code(1);
        // Dividing by the power of two above the diagonal takes between half and all of the step.
        const int shift = std::bit_width(static_cast<std::uint64_t>(entries(unit, outputs + unit)));
        const std::int64_t step = (excess + ((std::int64_t{1} << shift) >> 1)) >> shift;
        const double moved = static_cast<double>(weights[unit] - step) * weight.lsb();
        weights[unit] = weight.code(saturate_weight(moved, saturations));
      }
    }
  }
  return solution.transpose().cast<double>() * weight.lsb();
}

}  // namespace cascore
