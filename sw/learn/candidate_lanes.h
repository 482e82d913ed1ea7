#pragma once

#include <cmath>

#include "sw/learn/activation.h"
#include "sw/learn/workbench.h"

namespace cascore {

/// What a group of candidates does with a block of rows. Each adds to its column of sums: the
/// gradient of each incoming weight, the product of each value with each output's error, and then
/// parts of its score.
/// RTL twin: cascore_lane.
template <typename Arithmetic>
class CandidateLanes {
 public:
  using Sweep = RowSweep<Arithmetic>;
  using Block = typename Sweep::Block;
  using Column = typename Sweep::Column;
  using Scalar = typename Sweep::Scalar;
  using Vector = typename Sweep::Vector;

  CandidateLanes(Workbench<Arithmetic>& bench, const Cohort& cohort)
      : bench_(bench), cohort_(cohort) {
    if (cohort.source != 0) bench.source_lanes.load(bench.pool.program(cohort.source));
  }

  /// The rows of sums after those of the weights.
  [[nodiscard]] int score_rows() const { return cohort_.source != 0 ? cohort_.outputs : outputs_; }

  [[gnu::flatten]] void train(const Block& block, int lanes, bool scored) {
    if (cohort_.source != 0) return train_source(block, lanes);
    Column values;
    Column slopes;
    Column deltas;
    run_neuron(block, values, slopes);
    std::fill_n(deltas.begin(), block.rows, Vector::Zero());
    for (int output = 0; output < outputs_; ++output) {
      if (bench_.parameters.correlate) {
        correlate(block, output, cohort_.incoming() + output, values, deltas);
      } else if (scored) {
        try_output<true>(block, output, values, deltas);
      } else {
        try_output<false>(block, output, values, deltas);
      }
    }
    Vector saturated = bench_.saturated;
    for (int row = 0; row < block.rows; ++row) {
      const Vector back = arithmetic_.saturate(arithmetic_.round(deltas[row]), saturated);
      deltas[row] = arithmetic_.round(back * slopes[row]);
    }
    bench_.saturated = saturated;
    sweep_.add_gradient(block, deltas);
  }

  /// Writes the values of lane 0 into the rows, as units `first_unit` and up.
  void append(const Block& block, int first_unit) {
    Column values;
    Column slopes;
    cohort_.source != 0 ? run_source(block, 1) : run_neuron(block, values, slopes);
    for (int index = 0; index < cohort_.outputs; ++index) {
      const Column& column = cohort_.source != 0 ? bench_.source_lanes.output(index) : values;
      for (int row = 0; row < block.rows; ++row) {
        bench_.rows[block.first_row + row][bench_.row_map.units() + first_unit + index] =
            arithmetic_.to_word(column[row][0]);
      }
    }
  }

 private:
  void run_neuron(const Block& block, Column& values, Column& slopes) {
    sweep_.forward(block, values);
    activate_rows(arithmetic_, bench_.parameters.unit, block.rows, values, slopes,
                  bench_.saturated);
  }

  void run_source(const Block& block, int lanes) {
    for (int input = 0; input < cohort_.inputs; ++input) {
      sweep_.forward(block, bench_.source_lanes.input(input), input);
    }
    bench_.source_lanes.forward(block.rows, leading_lanes<Scalar>(lanes), bench_.saturated);
  }

  /// CBP: the error is what an output would have left with the candidate's share added.
  template <bool Scored>
  void try_output(const Block& block, int output, const Column& values, Column& deltas) {
    const Vector outgoing = sweep_.weight(cohort_.incoming() + output);
    Vector saturated = bench_.saturated;
    Vector gradient = Vector::Zero();
    Vector squares = Vector::Zero();
    for (int row = 0; row < block.rows; ++row) {
      const Scalar residual = block.words(row, RowMap::residuals() + output);
      Vector error =
          arithmetic_.saturate(arithmetic_.round(outgoing * values[row] + residual), saturated);
      if (bench_.parameters.hinge) {
        const Scalar target = block.words(row, bench_.row_map.targets() + output);
        error = short_of_target(error, std::copysign(Scalar{1}, target));
      }
      deltas[row] += error * outgoing;
      gradient += error * values[row];
      if constexpr (Scored) squares += error.square();
    }
    bench_.saturated = saturated;
    sweep_.sum(cohort_.incoming() + output) += gradient;
    sweep_.sum(cohort_.incoming() + outputs_ + output) += squares;
  }

  /// CC: the error is the residual itself.
  void correlate(const Block& block, int output, int index, const Column& values, Column& deltas) {
    const Vector outgoing = sweep_.weight(index);
    Vector covariance = Vector::Zero();
    for (int row = 0; row < block.rows; ++row) {
      const Scalar error = block.words(row, RowMap::residuals() + output);
      deltas[row] += outgoing * error;
      covariance += values[row] * error;
    }
    sweep_.sum(index) += covariance;
  }

  [[gnu::noinline, gnu::flatten]] void train_source(const Block& block, int lanes) {
    SourceLanes<Arithmetic>& source = bench_.source_lanes;
    run_source(block, lanes);
    const int first_score = cohort_.incoming() + cohort_.outputs * outputs_;
    for (int index = 0; index < cohort_.outputs; ++index) {
      Column& values = source.output(index);
      Column backs;
      std::fill_n(backs.begin(), block.rows, Vector::Zero());
      for (int output = 0; output < outputs_; ++output) {
        correlate(block, output, cohort_.incoming() + index * outputs_ + output, values, backs);
      }
      for (int row = 0; row < block.rows; ++row) {
        const Vector back = arithmetic_.saturate(arithmetic_.round(backs[row]), bench_.saturated);
        sweep_.sum(first_score + index) += back * values[row];
        values[row] = back;
      }
    }
    source.backward(block.rows, leading_lanes<Scalar>(lanes), bench_.saturated);
    for (int input = 0; input < cohort_.inputs; ++input) {
      sweep_.add_gradient(block, source.input(input), input);
    }
  }

  Workbench<Arithmetic>& bench_;
  const Cohort& cohort_;
  const Arithmetic& arithmetic_ = bench_.arithmetic;
  Sweep& sweep_ = bench_.sweep;
  const int outputs_ = bench_.shape.outputs;
};

}  // namespace cascore
