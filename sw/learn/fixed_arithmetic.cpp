#include "sw/learn/fixed_arithmetic.h"

#include <bit>

namespace cascore {

TanhTable activation_table(const Formats& formats) {
  const int half = 1 << formats.table_bits;
  TanhTable table{std::vector<TanhTable::Entry>(2 * half)};
  for (int entry = 0; entry < half; ++entry) {
    const double exact = std::tanh((entry + 0.5) * TanhTable::kRange / half);
    const double value = formats.value.nearest(exact);
    const double slope = formats.forward_weight().floor(formats.weight.nearest(1 - exact * exact));
    table.entries[half + entry] = {value, slope};
    table.entries[half - 1 - entry] = {-value, slope};
  }
  return table;
}

FixedArithmetic::FixedArithmetic(const Formats& formats)
    : formats_(formats),
      forward_(formats.forward_weight()),
      value_lsb_(formats.value.lsb()),
      kernels_(chip_kernels(formats.value, activation_table(formats))) {}

TanhTable::Entry FixedArithmetic::tanh(double sum) const {
  Eigen::Matrix<double, kBlockRows, 2> columns = decltype(columns)::Zero();
  columns(0, 0) = sum;
  std::uint64_t saturations = 0;
  kernels().activate(Function::kTanh, 1, &columns(0, 0), &columns(0, 1), saturations);
  return {columns(0, 0), columns(0, 1)};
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
