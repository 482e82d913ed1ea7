#pragma once

#include <bit>
#include <cmath>

#include "sw/learn/quickprop.h"
#include "sw/learn/random_stream.h"
#include "sw/learn/rprop.h"
#include "sw/learn/workbench.h"

/// The ways in which passes set and move the weights on the workbench.
/// RTL twin: cascore_store_engine.
namespace cascore::updates {

/// Some leading rows of the loaded weights, of which the first `biases` do not decay.
struct Span {
  int first = 0;
  int end = 0;
  int biases = 0;
};

template <typename Each>
void for_each_weight(Weights& weights, const Eigen::MatrixXd& sums, const Span& span, Each each) {
  for (int column = 0; column < weights.values.cols(); ++column) {
    for (int row = span.first; row < span.end; ++row) {
      each(sums(row, column), row >= span.biases, weights.values(row, column),
           weights.steps(row, column), weights.slopes(row, column));
    }
  }
}

/// Fills the leading rows with start weights, row by row, and the rest with zeros.
template <typename Arithmetic>
Weights random(Workbench<Arithmetic>& bench, const Window& window, int rows, int fan_in) {
  const int fan_in_shift = (std::bit_width(static_cast<unsigned>(fan_in)) - 1) / 2;
  const double range = std::ldexp(
      4.0, -bench.parameters.start_shift - (bench.parameters.published ? 0 : fan_in_shift));
  Eigen::MatrixXd values = Eigen::MatrixXd::Zero(window.rows, window.columns);
  std::uint32_t& state = bench.result.random_state;
  for (double& weight : values.topRows(rows).template reshaped<Eigen::RowMajor>()) {
    weight = bench.arithmetic.floor_weight(static_cast<std::int32_t>(state) * 0x1p-31 * range);
    state = next_random(state);
  }
  return Weights::from(values);
}

/// `first_step` is used only in a fresh pass.
template <typename Arithmetic>
void by_rprop(Workbench<Arithmetic>& bench, const Pass& pass, const Eigen::MatrixXd& sums,
              const Span& span, double first_step, double decay) {
  for_each_weight(bench.weights, sums, span,
                  [&](double sum, bool decays, double& weight, double& step, double& sign) {
                    if (pass.fresh) {
                      step = first_step;
                      sign = 0;
                    }
                    const double gradient =
                        bench.mean(sum, bench.shape.train_rows) + (decays ? decay * weight : 0);
                    rprop(bench.arithmetic, gradient, weight, step, sign, bench.result.saturations);
                  });
}

inline void by_quickprop(Weights& weights, const Eigen::MatrixXd& sums, int rows, double epsilon,
                         double decay) {
  for_each_weight(weights, sums, {0, rows},
                  [&](double sum, bool /*decays*/, double& weight, double& step, double& slope) {
                    quickprop(sum + decay * weight, epsilon, weight, step, slope);
                  });
}

/// In CC a candidate's outgoing weight is set against the sign of its covariance, so descending on
/// the sum of their products raises the score. The published rule also remembers the covariance.
template <typename Arithmetic>
void against_covariance(Workbench<Arithmetic>& bench, const Eigen::MatrixXd& sums, const Span& span,
                        double share) {
  for_each_weight(bench.weights, sums, span,
                  [&](double sum, bool /*decays*/, double& weight, double& /*step*/, double& last) {
                    weight = sum < 0 ? share : -share;
                    if (bench.parameters.published) last = sum;
                  });
}

template <typename Arithmetic>
void by_delta_rule(Workbench<Arithmetic>& bench, const Pass& pass, const Eigen::MatrixXd& sums) {
  constexpr double kLargestStep = 0x1p-4;
  const Arithmetic& arithmetic = bench.arithmetic;
  const Streaming& streaming = bench.parameters.streaming;
  for_each_weight(
      bench.weights, sums, {0, pass.units, 1},
      [&](double sum, bool decays, double& weight, double& remainder, double& sign) {
        if (pass.fresh) remainder = arithmetic.first_remainder();
        sign = 0;
        const double gradient = arithmetic.mean(sum, streaming.shift, bench.result.saturations) +
                                (decays ? streaming.decay * weight : 0);
        arithmetic.nudge(gradient * kLargestStep, weight, remainder, bench.result.saturations);
      });
}

}  // namespace cascore::updates
