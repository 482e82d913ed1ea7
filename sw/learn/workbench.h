#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <utility>
#include <vector>

#include "sw/learn/pass.h"
#include "sw/learn/pool.h"
#include "sw/learn/row_sweep.h"
#include "sw/learn/rows.h"
#include "sw/learn/sample_stream.h"
#include "sw/learn/shared_weights.h"
#include "sw/learn/source_lanes.h"

namespace cascore {

/// The exact sums behind the latest pass, before any is divided or reduced to a sign.
struct PassSums {
  /// Gradient sums in the shape of the weights, or the normal equations: one matrix for each cohort
  /// of a pool, else only the first. Rows beyond that shape are scratch.
  std::vector<Eigen::MatrixXd> products = std::vector<Eigen::MatrixXd>(1);
  /// Squared errors or covariance scores: one for a net, or one for each candidate.
  std::vector<long double> errors;
  /// The outputs for a streamed sample.
  std::vector<float> answer;
};

/// What all passes work with. Only its references outlast a pass; the rest is scratch.
template <typename Arithmetic>
struct Workbench {
  Workbench(Arithmetic chosen, const Pool& candidates, SharedWeights& weight_table,
            SampleStream* samples)
      : arithmetic(std::move(chosen)), pool(candidates), table(weight_table), stream(samples) {}
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  double mean(long double sum, int rows) {
    return arithmetic.mean(sum, mean_shift(rows), result.saturations);
  }

  /// The loaded weights as they act on the rows. Only an analog arithmetic has devices, which make
  /// the two differ. `bank` is 0 for the outputs, and n for the candidates for the nth neuron.
  const Eigen::MatrixXd& acting_weights(int bank, int first_neuron, int incoming) {
    if constexpr (requires { arithmetic.devices(); }) {
      acting = weights.values;
      arithmetic.act(bank, first_neuron, incoming, acting);
      return acting;
    }
    return weights.values;
  }

  const Arithmetic arithmetic;
  const Pool& pool;
  SharedWeights& table;
  SampleStream* stream;

  const Parameters& parameters = pool.parameters();
  const Shape& shape = parameters.shape;
  const RowMap row_map{shape.outputs};
  const TableMap table_map{parameters};

  RowSweep<Arithmetic> sweep{arithmetic, row_map};
  SourceLanes<Arithmetic> source_lanes{arithmetic};
  RowView<typename Arithmetic::Word> rows;
  Weights weights;
  Eigen::MatrixXd acting;
  Sample sample;
  PassSums sums;
  PassResult result;
  typename Arithmetic::Vector saturated;
};

/// The part of an error that falls short of a target whose sign is `side`.
template <typename Vector, typename Side>
Vector short_of_target(const Vector& error, const Side& side) {
  return (error * side).min(0) * side;
}

template <typename Values>
long double exact_total(const Values& values) {
  return values.template cast<long double>().sum();
}

}  // namespace cascore
