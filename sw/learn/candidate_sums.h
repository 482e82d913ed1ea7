#pragma once

#include <utility>

#include "sw/learn/datapath.h"

namespace cascore {

/// What a cohort's loaded weights make of the rows. Each candidate has a column of sums: the
/// gradient of each incoming weight, the product of each value with each output's error, and then
/// parts of its score.
/// RTL twin: cascore_lane.
template <typename Arithmetic>
class CandidateSums {
 public:
  CandidateSums(Datapath<Arithmetic>& path, const Cohort& cohort) : path_(path), cohort_(cohort) {
    if (cohort.source != 0) path.source.load(path.pool.program(cohort.source));
  }

  void train(Eigen::MatrixXd& sums) {
    const int score_rows = cohort_.source != 0 ? cohort_.outputs : outputs_;
    sums.setZero(path_.acting.rows() + score_rows, cohort_.size);
    path_.sweep(cohort_.size, path_.rows.training(), [&](const Group& group, Block& block) {
      if (cohort_.source == 0) return train_neurons(group, block, sums);
      for (int copy = group.first; copy < group.first + group.size; ++copy) {
        train_source(copy, block, sums);
      }
    });
  }

  /// Writes the values of the first candidate into the rows, as units `first_unit` and up.
  void append(std::span<Block> blocks, int first_unit) {
    for (Block& block : blocks) {
      const Scalar* values =
          cohort_.source != 0 ? run_source(0, block) : run_neurons({0, 1}, block);
      for (int index = 0; index < cohort_.outputs; ++index) {
        const Scalar* value = column(values, index);
        std::transform(value, value + block.rows, units(block, first_unit + index), [&](Scalar v) {
          return path_.arithmetic.nearest_value(static_cast<float>(v));
        });
      }
    }
  }

 private:
  using Scalar = Arithmetic::Scalar;

  float* units(Block& block, int first = 0) const {
    return block.word(path_.row_map.units() + first);
  }

  const Scalar* run_neurons(const Group& group, Block& block) {
    path_.weigh(group, block, cohort_.fan_in);
    path_.activate(group, block.rows);
    return path_.values.data();
  }

  void train_neurons(const Group& group, Block& block, Eigen::MatrixXd& sums) {
    run_neurons(group, block);
    if (path_.parameters.correlate) {
      correlate(block, path_.values.data(),
                path_.links(std::as_const(path_.acting), group, cohort_.incoming(), outputs_),
                path_.links(sums, group, cohort_.incoming(), outputs_), path_.deltas.data());
    }
    for (int neuron = 0; neuron < group.size; ++neuron) {
      if (!path_.parameters.correlate) try_shares(group.first + neuron, neuron, block, sums);
      kernels_.pass_back(&path_.slopes(0, neuron), block.rows, &path_.deltas(0, neuron),
                         saturations_);
    }
    kernels_.add_products(units(block), path_.deltas.data(), block.rows,
                          path_.links(sums, group, 0, cohort_.fan_in));
  }

  /// CBP: the error is what an output would have left with the candidate's share added.
  void try_shares(int candidate, int neuron, Block& block, Eigen::MatrixXd& sums) {
    path_.deltas.col(neuron).setZero();
    for (int output = 0; output < outputs_; ++output) {
      const int link = cohort_.incoming() + output;
      const ErrorSums errors = kernels_.try_share(
          block.word(RowMap::residuals() + output),
          path_.parameters.hinge ? block.word(path_.row_map.targets() + output) : nullptr,
          &path_.values(0, neuron), path_.acting(link, candidate), block.rows,
          &path_.deltas(0, neuron), saturations_);
      sums(link, candidate) += errors.product;
      sums(link + outputs_, candidate) += errors.squares;
    }
  }

  /// CC: the error is the residual itself.
  void correlate(Block& block, const Scalar* values, Links<const Scalar> outgoing,
                 Links<double> covariances, Scalar* backs) {
    const float* residuals = block.word(RowMap::residuals());
    kernels_.add_products(residuals, values, block.rows, covariances);
    kernels_.weigh(residuals, outgoing, block.rows, backs);
  }

  /// A copy's incoming weights stand unit by unit, with one for each input of the source.
  template <typename Number>
  Links<Number> incoming(Number* first) const {
    return {first, cohort_.fan_in, cohort_.inputs, cohort_.inputs, 1};
  }
  template <typename Number>
  Links<Number> outgoing(Number* first, int index) const {
    return {first + cohort_.incoming() + index * outputs_, outputs_, 1};
  }

  const Scalar* run_source(int copy, Block& block) {
    kernels_.weigh(units(block), incoming<const Scalar>(&path_.acting(0, copy)), block.rows,
                   path_.source.inputs());
    path_.source.forward(block.rows, saturations_);
    return path_.source.outputs();
  }

  void train_source(int copy, Block& block, Eigen::MatrixXd& sums) {
    run_source(copy, block);
    Scalar* backs = path_.deltas.data();
    for (int index = 0; index < cohort_.outputs; ++index) {
      Scalar* values = column(path_.source.outputs(), index);
      correlate(block, values, outgoing<const Scalar>(&path_.acting(0, copy), index),
                outgoing(&sums(0, copy), index), backs);
      kernels_.settle(block.rows, backs, saturations_);
      sums(path_.acting.rows() + index, copy) += kernels_.dot(backs, values, block.rows);
      std::copy_n(backs, kBlockRows, values);
    }
    path_.source.backward(block.rows, saturations_);
    kernels_.add_products(units(block), path_.source.inputs(), block.rows,
                          incoming(&sums(0, copy)));
  }

  Datapath<Arithmetic>& path_;
  const Cohort& cohort_;
  const Kernels<Scalar>& kernels_ = path_.kernels;
  std::uint64_t& saturations_ = path_.result.saturations;
  const int outputs_ = path_.shape.outputs;
};

}  // namespace cascore
