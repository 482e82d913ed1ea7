#pragma once

#include <tuple>
#include <utility>

#include "sw/learn/lanes.h"
#include "sw/learn/parameters.h"

namespace cascore {

/// The value and slope of kClipped or a later function.
std::pair<double, double> imported_function(Function function, double sum);

/// Out of line, to keep the loops over the common functions small.
template <typename Scalar>
[[gnu::noinline]] Activation<Scalar> activate_imported(Function function, Lanes<Scalar> sum) {
  Activation<Scalar> activation;
  for (int lane = 0; lane < kLanes; ++lane) {
    std::tie(activation.value[lane], activation.slope[lane]) =
        imported_function(function, sum[lane]);
  }
  return activation;
}

/// Applies a neuron's function to weighted sums. A linear neuron's saturations go into `tally`.
template <typename Arithmetic, typename Vector = typename Arithmetic::Vector>
Activation<typename Arithmetic::Scalar> activate(const Arithmetic& arithmetic, Function function,
                                                 const Vector& sum, Vector& tally) {
  using Scalar = typename Arithmetic::Scalar;
  switch (function) {
    case Function::kTanh:
      return arithmetic.activate(sum);
    case Function::kSigmoid: {
      const Activation<Scalar> tanh = arithmetic.activate(sum * Scalar{0.5});
      return {tanh.value * Scalar{0.5}, tanh.slope * Scalar{0.25}};
    }
    case Function::kGaussian: {
      // The floor keeps far-off rows clear of subnormal numbers, which are slow.
      const Vector value = (sum.square() * Scalar{-0.5}).max(Scalar{-30}).exp();
      return {value, -sum * value};
    }
    case Function::kLinear:
      return {arithmetic.saturate(arithmetic.round(sum), tally), Vector::Ones()};
    default:
      return activate_imported<Scalar>(function, sum);
  }
}

/// Turns the weighted sums in the first `count` of `values` into values, and gives their slopes.
template <typename Arithmetic, typename Scalar = typename Arithmetic::Scalar>
void activate_rows(const Arithmetic& arithmetic, Function function, int count,
                   LaneColumn<Scalar>& values, LaneColumn<Scalar>& slopes, Lanes<Scalar>& tally) {
  const auto with = [&](Function known) {
    for (int row = 0; row < count; ++row) {
      const Activation<Scalar> activation = activate(arithmetic, known, values[row], tally);
      values[row] = activation.value;
      slopes[row] = activation.slope;
    }
  };
  // The common functions get loops of their own, with no choice in them.
  if (function == Function::kTanh) return with(Function::kTanh);
  if (function == Function::kSigmoid) return with(Function::kSigmoid);
  with(function);
}

}  // namespace cascore
