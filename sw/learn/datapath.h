#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sw/learn/pass.h"
#include "sw/learn/pool.h"
#include "sw/learn/row_blocks.h"
#include "sw/learn/sample_stream.h"
#include "sw/learn/shared_weights.h"
#include "sw/learn/source_columns.h"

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

/// The outputs or candidates that go over the rows together.
struct Group {
  static constexpr int kMost = 8;
  int first = 0;
  int size = 0;
};

/// What all passes work with. Only its references outlast a pass; the rest is scratch.
/// RTL twin: cascore_datapath.
template <typename Arithmetic>
struct Datapath {
  using Scalar = Arithmetic::Scalar;

  Datapath(Arithmetic chosen, const Pool& candidates, RowBlocks& blocks,
           SharedWeights& weight_table, SampleStream* samples)
      : arithmetic(std::move(chosen)),
        pool(candidates),
        rows(blocks),
        table(weight_table),
        stream(samples) {}
  Datapath(const Datapath&) = delete;
  Datapath& operator=(const Datapath&) = delete;

  template <typename Sum>
  double mean(Sum sum, int count) {
    return arithmetic.mean(sum, mean_shift(count), result.saturations);
  }

  /// Loads weights, and sets `acting` to what they are to the rows. Only an analog arithmetic has
  /// devices: `bank` is 0 for the outputs, and n for the candidates for the nth neuron.
  void load(const Window& window, int bank, int first_neuron, int incoming) {
    table.load(window, weights);
    acting = weights.values.unaryExpr([this](double w) { return arithmetic.forward_weight(w); });
    if constexpr (kHasDevices) arithmetic.distort(bank, first_neuron, incoming, acting);
  }

  /// Calls `work(group, block)` for each group of so many neurons, and each block.
  template <typename Work>
  static void sweep(int neurons, std::span<Block> blocks, Work work) {
    for (int first = 0; first < neurons; first += Group::kMost) {
      for (Block& block : blocks)
        work(Group{first, std::min(Group::kMost, neurons - first)}, block);
    }
  }

  /// Some consecutive rows of a group's columns.
  template <typename Matrix>
  static auto links(Matrix& matrix, const Group& group, int first_row, int count) {
    using Number = std::remove_pointer_t<decltype(matrix.data())>;
    return Links<Number>{matrix.data() + group.first * matrix.rows() + first_row, count, group.size,
                         1, matrix.rows()};
  }

  /// Sets `values` to each weighted sum of the group over the leading units.
  void weigh(const Group& group, Block& block, int units) {
    kernels.weigh(block.word(row_map.units()), links(std::as_const(acting), group, 0, units),
                  block.rows, values.data());
  }

  /// Turns `values` into those of hidden neurons, and sets their `slopes`.
  void activate(const Group& group, int count) {
    if constexpr (kHasDevices) arithmetic.add_noise(group.size, count, values);
    for (int neuron = 0; neuron < group.size; ++neuron) {
      kernels.activate(parameters.unit, count, &values(0, neuron), &slopes(0, neuron),
                       result.saturations);
      if constexpr (kHasDevices) {
        arithmetic.read_hidden(count, &values(0, neuron), &slopes(0, neuron));
      }
    }
  }

  /// Turns `values` into those of linear outputs.
  void settle(const Group& group, int count) {
    if constexpr (kHasDevices) arithmetic.add_noise(group.size, count, values);
    for (int output = 0; output < group.size; ++output) {
      if constexpr (kHasDevices) arithmetic.read_output(count, &values(0, output));
      kernels.settle(count, &values(0, output), result.saturations);
    }
  }

  static constexpr bool kHasDevices = requires(Arithmetic analog) { analog.devices(); };

  const Arithmetic arithmetic;
  const Pool& pool;
  RowBlocks& rows;
  SharedWeights& table;
  SampleStream* stream;

  const Kernels<Scalar>& kernels = arithmetic.kernels();
  const Parameters& parameters = pool.parameters();
  const Shape& shape = parameters.shape;
  const RowMap row_map{shape.outputs};
  const TableMap table_map{parameters};

  Weights weights;
  Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic> acting;
  /// A column for each neuron of a group.
  Columns<Scalar> values = Columns<Scalar>::Zero(kBlockRows, Group::kMost);
  Columns<Scalar> slopes = values;
  Columns<Scalar> deltas = values;
  SourceColumns<Scalar> source{kernels};
  Sample sample;
  PassSums sums;
  PassResult result;
};

template <typename Values>
long double exact_total(const Values& values) {
  return values.template cast<long double>().sum();
}

/// Copies the rows in use between a block's words and scalars.
template <typename From, typename To>
void copy_column(const From* from, int rows, To* to) {
  std::transform(from, from + rows, to, [](From value) { return static_cast<To>(value); });
}

}  // namespace cascore
