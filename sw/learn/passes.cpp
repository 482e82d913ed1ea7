#include "sw/learn/passes.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"
#include "sw/learn/random_stream.h"
#include "sw/learn/rprop.h"

namespace cascore {
namespace {

/// The part of an error that falls short of a target whose sign is `side`.
template <typename Vector, typename Side>
Vector short_of_target(const Vector& error, const Side& side) {
  return (error * side).min(0) * side;
}

template <typename Values>
long double exact_total(const Values& values) {
  return values.template cast<long double>().sum();
}

}  // namespace

template <typename Arithmetic>
Passes<Arithmetic>::Passes(const Arithmetic& arithmetic, const Parameters& parameters,
                           SharedWeights& table)
    : arithmetic_(arithmetic),
      parameters_(parameters),
      shape_(parameters.shape),
      row_map_{shape_.outputs},
      table_map_(parameters),
      table_(table),
      sweep_(arithmetic_, row_map_) {}

template <typename Arithmetic>
PassResult Passes<Arithmetic>::run(const Pass& pass, RowView<Word> rows) {
  rows_ = rows;
  result_ = {};
  saturated_.setZero();
  sums_.errors.clear();
  switch (pass.kind) {
    case PassKind::kSolve:
      solve(pass);
      break;
    case PassKind::kOutputs:
      descend_outputs(pass);
      break;
    case PassKind::kValidate:
      validate(pass);
      break;
    case PassKind::kResiduals:
      store_residuals(pass);
      break;
    case PassKind::kSeed:
      seed_pool(pass);
      break;
    case PassKind::kCandidates:
      descend_candidates(pass);
      break;
    case PassKind::kInstall:
      install(pass);
      break;
  }
  result_.saturations += arithmetic_.count(saturated_);
  return result_;
}

template <typename Arithmetic>
void Passes<Arithmetic>::solve(const Pass& pass) {
  sums_.products.resize(pass.units, shape_.outputs + pass.units);
  sweep_.run(rows_, 0, shape_.train_rows, pass.units, {}, sums_.products,
             [&](const Group& group, const Block& block) {
               Column factors;
               for (int row = 0; row < block.rows; ++row) {
                 factors[row] = Sweep::spread(block, row, row_map_.targets(), group);
               }
               sweep_.add_gradient(block, factors);
             });
  Eigen::MatrixXd gram =
      sums_.products.unaryExpr([&](double sum) { return mean(sum, shape_.train_rows); });
  gram.diagonal(shape_.outputs).array() += parameters_.ridge;
  table_.store(table_map_.outputs(pass.output_buffer, pass.units),
               Weights::from(arithmetic_.solve(gram, parameters_.sweeps, result_.saturations)));
}

template <typename Arithmetic>
template <typename Use>
void Passes<Arithmetic>::sweep_outputs(const Pass& pass, int first_row, int rows, bool hinge,
                                       Use use) {
  table_.load(table_map_.outputs(pass.output_buffer, pass.units), weights_);
  sums_.products.resize(pass.units + 1, shape_.outputs);
  sweep_.run(
      rows_, first_row, first_row + rows, pass.units, weights_.values, sums_.products,
      [&](const Group& group, const Block& block) {
        Column errors;
        sweep_.forward(block, errors);
        Vector saturated = saturated_;
        Vector squares = Vector::Zero();
        for (int row = 0; row < block.rows; ++row) {
          const Vector target = Sweep::spread(block, row, row_map_.targets(), group);
          const Vector output = arithmetic_.saturate(arithmetic_.round(errors[row]), saturated);
          Vector error = arithmetic_.saturate(output - target, saturated);
          if (hinge) {
            error = short_of_target(
                error,
                target.unaryExpr([](Scalar value) { return std::copysign(Scalar{1}, value); })
                    .eval());
          }
          squares += error.square();
          errors[row] = error;
        }
        saturated_ = saturated;
        sweep_.sum(pass.units) += squares;
        use(group, block, errors);
      });
  sums_.errors.push_back(exact_total(sums_.products.row(pass.units)));
}

template <typename Arithmetic>
void Passes<Arithmetic>::descend_outputs(const Pass& pass) {
  Vector worst = Vector::Zero();
  sweep_outputs(pass, 0, shape_.train_rows, parameters_.hinge,
                [&](const Group& /*group*/, const Block& block, const Column& errors) {
                  for (int row = 0; row < block.rows; ++row) worst = worst.max(errors[row].abs());
                  sweep_.add_gradient(block, errors);
                });
  result_.error = mean(sums_.errors.front(), shape_.train_rows);
  result_.missed = worst.maxCoeff() >= parameters_.score_threshold;
  update(pass, parameters_.output, 0);
  table_.store(table_map_.outputs(pass.next_output_buffer, pass.units), weights_);
}

template <typename Arithmetic>
void Passes<Arithmetic>::validate(const Pass& pass) {
  sweep_outputs(pass, shape_.train_rows, shape_.validation_rows, parameters_.hinge,
                [](const Group& /*group*/, const Block& /*block*/, const Column& /*errors*/) {});
  result_.error = mean(sums_.errors.front(), shape_.validation_rows);
}

template <typename Arithmetic>
void Passes<Arithmetic>::store_residuals(const Pass& pass) {
  sweep_outputs(pass, 0, shape_.train_rows, false,
                [&](const Group& group, const Block& block, const Column& errors) {
                  for (int row = 0; row < block.rows; ++row) {
                    Word* words = rows_[block.first_row + row] + RowMap::residuals() + group.first;
                    for (int lane = 0; lane < group.size; ++lane) {
                      words[lane] = arithmetic_.to_word(errors[row][lane]);
                    }
                  }
                });
}

template <typename Arithmetic>
void Passes<Arithmetic>::seed_pool(const Pass& pass) {
  const Window window = table_map_.pool(pass.pool_buffer, pass.fan_in);
  const int fan_in_shift = (std::bit_width(static_cast<unsigned>(pass.fan_in)) - 1) / 2;
  const double scale = std::ldexp(4.0, -31 - parameters_.start_shift - fan_in_shift);

  Eigen::MatrixXd values = Eigen::MatrixXd::Zero(window.rows, window.columns);
  std::uint32_t state = pass.random_state;
  for (double& weight : values.topRows(pass.fan_in).template reshaped<Eigen::RowMajor>()) {
    weight = arithmetic_.floor_weight(static_cast<std::int32_t>(state) * scale);
    state = next_random(state);
  }
  result_.random_state = state;
  table_.store(window, Weights::from(values));
}

template <typename Arithmetic>
template <bool Scored>
void Passes<Arithmetic>::train_candidates(const Block& block, int fan_in) {
  Column values;
  Column slopes;
  Column deltas;
  sweep_.forward(block, values);
  for (int row = 0; row < block.rows; ++row) {
    const Activation<Scalar> activation = arithmetic_.activate(values[row]);
    values[row] = activation.value;
    slopes[row] = activation.slope;
    deltas[row].setZero();
  }

  Vector saturated = saturated_;
  for (int output = 0; output < shape_.outputs; ++output) {
    const Vector outgoing = sweep_.weight(fan_in + output);
    Vector gradient = Vector::Zero();
    Vector squares = Vector::Zero();
    for (int row = 0; row < block.rows; ++row) {
      const Scalar residual = block.words(row, RowMap::residuals() + output);
      Vector error =
          arithmetic_.saturate(arithmetic_.round(outgoing * values[row] + residual), saturated);
      if (parameters_.hinge) {
        const Scalar target = block.words(row, row_map_.targets() + output);
        error = short_of_target(error, std::copysign(Scalar{1}, target));
      }
      deltas[row] += error * outgoing;
      gradient += error * values[row];
      if constexpr (Scored) squares += error.square();
    }
    sweep_.sum(fan_in + output) += gradient;
    sweep_.sum(fan_in + shape_.outputs + output) += squares;
  }

  for (int row = 0; row < block.rows; ++row) {
    const Vector back = arithmetic_.saturate(arithmetic_.round(deltas[row]), saturated);
    deltas[row] = arithmetic_.round(back * slopes[row]);
  }
  saturated_ = saturated;
  sweep_.add_gradient(block, deltas);
}

template <typename Arithmetic>
void Passes<Arithmetic>::descend_candidates(const Pass& pass) {
  table_.load(table_map_.pool(pass.pool_buffer, pass.fan_in), weights_);
  sums_.products.resize(pass.fan_in + 2 * shape_.outputs, parameters_.pool);
  sweep_.run(rows_, 0, shape_.train_rows, pass.fan_in, weights_.values, sums_.products,
             [&](const Group& /*group*/, const Block& block) {
               pass.scored ? train_candidates<true>(block, pass.fan_in)
                           : train_candidates<false>(block, pass.fan_in);
             });
  for (int candidate = 0; pass.scored && candidate < parameters_.pool; ++candidate) {
    sums_.errors.push_back(exact_total(sums_.products.col(candidate).tail(shape_.outputs)));
    const double error = mean(sums_.errors.back(), shape_.train_rows);
    if (candidate == 0 || error < result_.error) {
      result_.error = error;
      result_.winner = candidate;
    }
  }
  update(pass, parameters_.candidate, pass.fan_in);
  table_.store(table_map_.pool(pass.pool_buffer ^ 1, pass.fan_in), weights_);
}

template <typename Arithmetic>
void Passes<Arithmetic>::install(const Pass& pass) {
  const Eigen::MatrixXd winner =
      table_.values(table_map_.pool(pass.pool_buffer, pass.fan_in)).col(pass.winner);
  sums_.products.resize(0, 1);
  sweep_.run(rows_, 0, shape_.rows(), pass.fan_in, winner, sums_.products,
             [&](const Group& /*group*/, const Block& block) {
               Column sums;
               sweep_.forward(block, sums);
               for (int row = 0; row < block.rows; ++row) {
                 rows_[block.first_row + row][row_map_.units() + pass.units] =
                     arithmetic_.to_word(arithmetic_.activate(sums[row]).value[0]);
               }
             });
  table_.store(table_map_.frozen(pass.hidden, pass.fan_in),
               Weights::from(winner.topRows(pass.fan_in)));
  table_.store(table_map_.outgoing(pass.output_buffer, pass.units),
               Weights::from(winner.bottomRows(shape_.outputs).transpose()));
}

template <typename Arithmetic>
void Passes<Arithmetic>::update(const Pass& pass, const Descent& descent, int first_outgoing) {
  if (pass.fresh) {
    weights_.steps.setConstant(descent.first_step);
    weights_.slopes.setZero();
  }
  for (int column = 0; column < weights_.values.cols(); ++column) {
    for (int row = 0; row < weights_.values.rows(); ++row) {
      double& weight = weights_.values(row, column);
      const double decay =
          row < first_outgoing ? parameters_.input_decay : parameters_.output_decay;
      const double pull = row == 0 ? 0 : decay * weight;  // A bias does not decay.
      rprop(arithmetic_, mean(sums_.products(row, column), shape_.train_rows) + pull, weight,
            weights_.steps(row, column), weights_.slopes(row, column), result_.saturations);
    }
  }
}

template <typename Arithmetic>
double Passes<Arithmetic>::mean(long double sum, int rows) {
  return arithmetic_.mean(sum, mean_shift(rows), result_.saturations);
}

template class Passes<FloatArithmetic<float>>;
template class Passes<FloatArithmetic<double>>;
template class Passes<FixedArithmetic>;

}  // namespace cascore
