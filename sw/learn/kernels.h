#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sw/learn/columns.h"
#include "sw/learn/formats.h"
#include "sw/learn/parameters.h"

namespace cascore {

/// What one output's errors in a block come to.
struct ErrorSums {
  double squares = 0;
  double worst = 0;    ///< The largest size.
  double product = 0;  ///< With a candidate's values.
};

/// The arithmetic of the passes, on the first `rows` places of columns. Each kernel is written
/// once, and runs on the widest SIMD instructions that the CPU has. A chip's kernels round, limit,
/// and add what they limit to `saturations`; their sums are exact, and so the same on every CPU.
template <typename Scalar>
class Kernels {
 public:
  virtual ~Kernels() = default;

  /// Sets a column of `sums` for each neuron: its weighted sum of the units.
  virtual void weigh(const float* units, Links<const Scalar> weights, int rows,
                     Scalar* sums) const = 0;
  virtual void weigh_values(const Scalar* units, Links<const Scalar> weights, int rows,
                            Scalar* sums) const = 0;
  /// Adds to each link the sum, over the rows, of its unit times its neuron's column of `factors`.
  virtual void add_products(const float* units, const Scalar* factors, int rows,
                            Links<double> sums) const = 0;
  [[nodiscard]] virtual double dot(const Scalar* left, const Scalar* right, int rows) const = 0;

  /// Turns a neuron's weighted sums into its values, and gives its slopes.
  /// RTL twin: cascore_activation.
  virtual void activate(Function function, int rows, Scalar* values, Scalar* slopes,
                        std::uint64_t& saturations) const = 0;
  /// Turns weighted sums into the values of a linear neuron.
  virtual void settle(int rows, Scalar* values, std::uint64_t& saturations) const = 0;
  /// Turns the sums that flow back into a neuron into its deltas.
  virtual void pass_back(const Scalar* slopes, int rows, Scalar* deltas,
                         std::uint64_t& saturations) const = 0;
  /// Moves values to the nearest of `levels` steps on each side of zero, which span `range`.
  virtual void digitise(double range, int levels, int rows, Scalar* values) const = 0;

  /// Turns outputs into errors. With the hinge, an output beyond its target has none.
  /// RTL twin: cascore_error_unit.
  virtual ErrorSums compare(const float* targets, bool hinge, int rows, Scalar* errors,
                            std::uint64_t& saturations) const = 0;
  /// The errors that an output would have left with a candidate's values times `weight` added to
  /// its residuals. They flow back through that weight, and are added to `backs`. `targets` are
  /// for the hinge, and null without it.
  virtual ErrorSums try_share(const float* residuals, const float* targets, const Scalar* values,
                              Scalar weight, int rows, Scalar* backs,
                              std::uint64_t& saturations) const = 0;
};

/// A chip's tanh: entries at even steps from -kRange to kRange.
struct TanhTable {
  static constexpr double kRange = 4;
  struct Entry {
    double value = 0;
    double slope = 0;
  };
  std::vector<Entry> entries;
};

template <typename Real>
std::shared_ptr<const Kernels<Real>> float_kernels();
std::shared_ptr<const Kernels<double>> chip_kernels(Format value, const TanhTable& table);

}  // namespace cascore
