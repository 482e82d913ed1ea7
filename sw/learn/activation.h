#pragma once

#include "sw/learn/lanes.h"
#include "sw/learn/parameters.h"

namespace cascore {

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
      break;
  }
  return {arithmetic.saturate(arithmetic.round(sum), tally), Vector::Ones()};
}

}  // namespace cascore
