#pragma once

#include <algorithm>
#include <cmath>

#include "sw/learn/activation.h"
#include "sw/learn/weight_updates.h"
#include "sw/learn/workbench.h"

namespace cascore {

/// The passes in which each lane is an output.
template <typename Arithmetic>
class OutputPasses {
 public:
  explicit OutputPasses(Workbench<Arithmetic>& bench) : bench_(bench) {}

  void solve(const Pass& pass) {
    const Window window = bench_.table_map.outputs(pass.output_buffer, pass.units);
    bench_.table.store(window, parameters_.published
                                   ? updates::random(bench_, window, pass.units, pass.units)
                                   : Weights::from(pseudo_inverse(pass)));
  }

  void descend(const Pass& pass) {
    Vector worst = Vector::Zero();
    sweep(pass, 0, shape_.train_rows, parameters_.hinge,
          [&](const Group& /*group*/, const Block& block, const Errors& errors) {
            worst = worst.max(errors.sizes.worst);
            bench_.sweep.add_gradient(block, errors.deltas);
          });
    bench_.result.error = bench_.mean(bench_.sums.errors.front(), shape_.train_rows);
    bench_.result.missed = !(worst < parameters_.score_threshold).all();

    if (const auto& published = parameters_.published) {
      updates::by_quickprop(bench_.weights, sums(), pass.units,
                            published->output.epsilon / shape_.train_rows, published->output.decay);
    } else {
      updates::by_rprop(bench_, pass, sums(), {0, pass.units, 1}, parameters_.output.first_step,
                        parameters_.output_decay);
    }
    bench_.table.store(bench_.table_map.outputs(pass.next_output_buffer, pass.units),
                       bench_.weights);
  }

  void validate(const Pass& pass) {
    sweep(pass, shape_.train_rows, shape_.validation_rows, parameters_.hinge,
          [](const Group& /*group*/, const Block& /*block*/, const Errors& /*errors*/) {});
    bench_.result.error = bench_.mean(bench_.sums.errors.front(), shape_.validation_rows);
  }

  /// CBP's candidates apply the hinge themselves, after adding their share.
  void store_residuals(const Pass& pass) {
    sweep(pass, 0, shape_.train_rows, parameters_.hinge && parameters_.correlate,
          [&](const Group& group, const Block& block, const Errors& errors) {
            for (int row = 0; row < block.rows; ++row) {
              auto* words = bench_.rows[block.first_row + row] + RowMap::residuals() + group.first;
              for (int lane = 0; lane < group.size; ++lane) {
                words[lane] = arithmetic_.to_word(errors.deltas[row][lane]);
              }
            }
          });
    if constexpr (std::is_floating_point_v<typename Arithmetic::Word>) {
      if (parameters_.published) normalise_residuals();
    }
  }

  void receive() {
    Sample& sample = bench_.sample;
    bench_.result.ended = !bench_.stream->next(sample);
    if (bench_.result.ended) return;
    bench_.result.learns = sample.learns;
    write_row(arithmetic_, sample.inputs, sample.targets, bench_.rows[0]);
  }

  void answer(const Pass& pass) {
    std::vector<float>& answer = bench_.sums.answer;
    answer.resize(shape_.outputs);
    sweep(pass, 0, 1, parameters_.hinge,
          [&](const Group& group, const Block& block, const Errors& errors) {
            std::copy_n(errors.last_outputs.data(), group.size, &answer[group.first]);
            bench_.sweep.add_gradient(block, errors.deltas);
          });
    bench_.stream->answer(answer);
    if (!pass.learns) return;
    updates::by_delta_rule(bench_, pass, sums());
    bench_.table.store(bench_.table_map.outputs(pass.output_buffer, pass.units), bench_.weights);
  }

 private:
  using Sweep = RowSweep<Arithmetic>;
  using Block = typename Sweep::Block;
  using Column = typename Sweep::Column;
  using Group = typename Sweep::Group;
  using Scalar = typename Sweep::Scalar;
  using Vector = typename Sweep::Vector;

  struct Sizes {
    Vector squares = Vector::Zero();
    Vector worst = Vector::Zero();

    void note(const Vector& error) {
      squares += error.square();
      worst = worst.max(error.abs());
    }
  };

  /// What the outputs of one group make of one block.
  struct Errors {
    Column deltas;
    Vector last_outputs;
    Sizes sizes;
  };

  Eigen::MatrixXd& sums() { return bench_.sums.products.front(); }

  Eigen::MatrixXd pseudo_inverse(const Pass& pass) {
    sums().resize(pass.units, shape_.outputs + pass.units);
    bench_.sweep.run(bench_.rows, 0, shape_.train_rows, pass.units, {}, sums(),
                     [&](const Group& group, const Block& block) {
                       Column factors;
                       for (int row = 0; row < block.rows; ++row) {
                         factors[row] = Sweep::spread(block, row, bench_.row_map.targets(), group);
                       }
                       bench_.sweep.add_gradient(block, factors);
                     });
    Eigen::MatrixXd gram =
        sums().unaryExpr([&](double sum) { return bench_.mean(sum, shape_.train_rows); });
    gram.diagonal(shape_.outputs).array() += parameters_.ridge;
    return arithmetic_.solve(gram, parameters_.sweeps, bench_.result.saturations);
  }

  /// Sweeps the output weights over some rows, and hands each block's errors to `use`.
  template <typename Use>
  void sweep(const Pass& pass, int first_row, int rows, bool hinge, Use use) {
    bench_.table.load(bench_.table_map.outputs(pass.output_buffer, pass.units), bench_.weights);
    sums().resize(pass.units + 1, shape_.outputs);
    bench_.sweep.run(bench_.rows, first_row, first_row + rows, pass.units,
                     bench_.acting_weights(0, 0, pass.units), sums(),
                     [&](const Group& group, const Block& block) {
                       Errors errors;
                       bench_.sweep.forward(block, errors.deltas);
                       if (parameters_.published && parameters_.hinge) {
                         compare_sigmoid(group, block, errors);
                       } else {
                         compare_linear(group, block, hinge, errors);
                       }
                       bench_.sweep.sum(pass.units) += errors.sizes.squares;
                       use(group, block, errors);
                     });
    bench_.sums.errors.push_back(exact_total(sums().row(pass.units)));
  }

  /// Turns the weighted sums in `errors.deltas` into errors.
  [[gnu::flatten]] void compare_linear(const Group& group, const Block& block, bool hinge,
                                       Errors& errors) {
    const auto side_of = [](Scalar target) { return std::copysign(Scalar{1}, target); };
    Vector saturated = bench_.saturated;
    Sizes sizes;
    for (int row = 0; row < block.rows; ++row) {
      const Vector target = Sweep::spread(block, row, bench_.row_map.targets(), group);
      errors.last_outputs = arithmetic_.saturate(arithmetic_.output(errors.deltas[row]), saturated);
      Vector error = arithmetic_.saturate(errors.last_outputs - target, saturated);
      if (hinge) error = short_of_target(error, target.unaryExpr(side_of).eval());
      sizes.note(error);
      errors.deltas[row] = error;
    }
    bench_.saturated = saturated;
    errors.sizes = sizes;
  }

  /// The published outputs and targets span -0.5 to 0.5; errors are reported for -1 to 1.
  [[gnu::flatten]] void compare_sigmoid(const Group& group, const Block& block, Errors& errors) {
    constexpr auto kFlatSpotOffset = static_cast<Scalar>(0.1);
    Column slopes;
    activate_rows(arithmetic_, Function::kSigmoid, block.rows, errors.deltas, slopes,
                  bench_.saturated);
    Sizes sizes;
    for (int row = 0; row < block.rows; ++row) {
      const Vector target = Sweep::spread(block, row, bench_.row_map.targets(), group);
      const Vector error = errors.deltas[row] * 2 - target;
      sizes.note(error);
      errors.deltas[row] = error * Scalar{0.5} * (slopes[row] + kFlatSpotOffset);
    }
    errors.sizes = sizes;
  }

  /// Centres each output's errors and divides them by the sum of all their squares. A candidate's
  /// sum of products with them is then the published, normalised covariance.
  void normalise_residuals() {
    using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    Eigen::Map<Matrix, 0, Eigen::OuterStride<>> residuals(bench_.rows[0] + RowMap::residuals(),
                                                          shape_.train_rows, shape_.outputs,
                                                          Eigen::OuterStride<>(bench_.rows.stride));
    const Eigen::MatrixXd errors = residuals.template cast<double>();
    const double squares = std::max(errors.squaredNorm(), 1e-20);
    residuals = ((errors.rowwise() - errors.colwise().mean()) / squares).template cast<Scalar>();
  }

  Workbench<Arithmetic>& bench_;
  const Arithmetic& arithmetic_ = bench_.arithmetic;
  const Parameters& parameters_ = bench_.parameters;
  const Shape& shape_ = bench_.shape;
};

}  // namespace cascore
