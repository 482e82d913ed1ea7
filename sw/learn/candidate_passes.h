#pragma once

#include <cmath>

#include "sw/learn/candidate_lanes.h"
#include "sw/learn/weight_updates.h"
#include "sw/learn/workbench.h"

namespace cascore {

/// The passes in which each lane is a candidate, or the neuron that one became.
template <typename Arithmetic>
class CandidatePasses {
 public:
  explicit CandidatePasses(Workbench<Arithmetic>& bench) : bench_(bench) {}

  void seed(const Pass& pass) {
    bench_.pool.for_each_cohort(pass, [&](const Cohort& cohort) {
      const Window window = map_.pool(pass.pool_buffer, cohort);
      Weights weights = updates::random(bench_, window, cohort.incoming(), cohort.fan_in);
      if (cohort.source != 0) {
        const Eigen::MatrixXd& wiring = bench_.pool.program(cohort.source).direct_wiring;
        weights.values.col(0).setZero();
        weights.values.col(0).head(wiring.size()) = wiring.template reshaped<Eigen::RowMajor>();
      }
      bench_.table.store(window, weights);
    });
  }

  void descend(const Pass& pass) {
    std::size_t index = 0;
    bench_.pool.for_each_cohort(pass, [&](const Cohort& cohort) {
      if (index == bench_.sums.products.size()) bench_.sums.products.emplace_back();
      Eigen::MatrixXd& sums = bench_.sums.products[index++];
      bench_.table.load(map_.pool(pass.pool_buffer, cohort), bench_.weights);
      CandidateLanes<Arithmetic> lanes(bench_, cohort);
      sums.resize(bench_.weights.values.rows() + lanes.score_rows(), cohort.size);
      bench_.sweep.run(
          bench_.rows, 0, shape_.train_rows, cohort.fan_in, acting_weights(pass, cohort), sums,
          [&](const auto& group, const auto& block) {
            lanes.train(block, group.size, pass.scored);
          },
          cohort.inputs);
      if (parameters_.published && cohort.source != 0) guard_direct_copy(pass, cohort, sums);
      if (pass.scored) hold_contest(pass, cohort, sums);
      update(pass, cohort, sums);
      bench_.table.store(map_.pool(pass.pool_buffer ^ 1, cohort), bench_.weights);
    });
  }

  void install(const Pass& pass) {
    const Cohort winner = bench_.pool.cohort_of(pass.neuron);
    bench_.table.load(map_.pool(pass.pool_buffer, winner), bench_.weights);
    append(pass, winner);

    const Weights& weights = bench_.weights;
    const int links = winner.outputs * shape_.outputs;
    Eigen::VectorXd outgoing = weights.values.col(0).tail(links);
    if (parameters_.published) {
      outgoing = -weights.slopes.col(0).tail(links);  // Minus the covariance.
    } else if (parameters_.correlate && !parameters_.hinge) {
      outgoing.setZero();  // A weight of 1 could dwarf what is left of a regression's error.
    }
    bench_.table.store(map_.frozen(pass.hidden, winner),
                       Weights::from(weights.values.topRows(winner.incoming())));
    bench_.table.store(
        map_.outgoing(pass.output_buffer, pass.units, winner.outputs),
        Weights::from(outgoing.reshaped<Eigen::RowMajor>(winner.outputs, shape_.outputs)));
  }

  void recall(const Pass& pass) {
    const Cohort neuron = bench_.pool.cohort_of(pass.neuron);
    bench_.table.load(map_.frozen(pass.hidden, neuron), bench_.weights);
    append(pass, neuron);
  }

 private:
  /// A descendant must beat a sibling by this much, which keeps the net shallow.
  static constexpr double kDescendantHandicap = 0.8;

  const Eigen::MatrixXd& acting_weights(const Pass& pass, const Cohort& cohort) {
    return bench_.acting_weights(pass.hidden + 1, cohort.first, cohort.incoming());
  }

  void append(const Pass& pass, const Cohort& neuron) {
    CandidateLanes<Arithmetic> lanes(bench_, neuron);
    Eigen::MatrixXd no_sums(0, 1);
    bench_.sweep.run(
        bench_.rows, 0, pass.streaming ? 1 : shape_.rows(), neuron.fan_in,
        acting_weights(pass, neuron), no_sums,
        [&](const auto& /*group*/, const auto& block) { lanes.append(block, pass.units); },
        neuron.inputs);
  }

  /// A candidate's squared error or, negated, its covariance score. The chip scores with the signs
  /// that the epoch trained with; the published score takes the signs that it found.
  long double score(const Pass& pass, const Cohort& cohort, const Eigen::MatrixXd& sums,
                    int column) const {
    const Eigen::Index weights = bench_.weights.values.rows();
    const Eigen::Index links = weights - cohort.incoming();
    const auto covariances = sums.col(column).segment(cohort.incoming(), links);
    if (parameters_.published) {
      const double handicap = cohort.fan_in > pass.fan_in ? kDescendantHandicap : 1;
      return -handicap * covariances.cwiseAbs().sum() / cohort.outputs;
    }
    if (parameters_.correlate && cohort.source == 0) {
      return exact_total(covariances.cwiseProduct(bench_.weights.values.col(column).tail(links)));
    }
    return exact_total(sums.col(column).tail(sums.rows() - weights));
  }

  /// Quickprop doubles its steps on a plateau, and so would throw a steep source that is wired well
  /// off the edge. The first copy therefore takes back any step that lowered its score.
  void guard_direct_copy(const Pass& pass, const Cohort& cohort, Eigen::MatrixXd& sums) {
    Weights& weights = bench_.weights;
    const Eigen::Index links = weights.values.rows() - cohort.incoming();
    auto found = sums.col(0).head(weights.values.rows());
    const auto before = weights.slopes.col(0);
    if (found.tail(links).lpNorm<1>() >= before.tail(links).lpNorm<1>()) return;
    found = before;
    weights.values.col(0) -= weights.steps.col(0);
    weights.steps.col(0).setZero();
    bench_.table.store(map_.pool(pass.pool_buffer, cohort), weights);
  }

  void hold_contest(const Pass& pass, const Cohort& cohort, const Eigen::MatrixXd& sums) {
    for (int column = 0; column < cohort.size; ++column) {
      bench_.sums.errors.push_back(score(pass, cohort, sums, column));
      const double error = bench_.mean(bench_.sums.errors.back(), shape_.train_rows);
      if (cohort.first + column == 0 || error < bench_.result.error) {
        bench_.result.error = error;
        bench_.result.winner = {cohort.first + column, cohort.source, cohort.fan_in};
      }
    }
  }

  void update(const Pass& pass, const Cohort& cohort, const Eigen::MatrixXd& sums) {
    const bool is_source = cohort.source != 0;
    const double step =
        is_source ? parameters_.sources.first_step : parameters_.candidate.first_step;
    if (const auto& published = parameters_.published) {
      const double epsilon = is_source ? published->source_epsilon : published->candidate.epsilon;
      updates::by_quickprop(bench_.weights, sums, cohort.incoming(),
                            epsilon / shape_.train_rows / cohort.fan_in,
                            published->candidate.decay);
    } else {
      updates::by_rprop(bench_, pass, sums, {0, cohort.incoming(), cohort.inputs}, step,
                        parameters_.input_decay);
    }

    const updates::Span outgoing{cohort.incoming(), static_cast<int>(bench_.weights.values.rows())};
    if (parameters_.correlate) {
      updates::against_covariance(bench_, sums, outgoing,
                                  is_source ? bench_.pool.program(cohort.source).share : 1);
    } else {
      updates::by_rprop(bench_, pass, sums, outgoing, step, parameters_.output_decay);
    }
  }

  Workbench<Arithmetic>& bench_;
  const Parameters& parameters_ = bench_.parameters;
  const Shape& shape_ = bench_.shape;
  const TableMap& map_ = bench_.table_map;
};

}  // namespace cascore
