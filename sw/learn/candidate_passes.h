#pragma once

#include "sw/learn/candidate_sums.h"
#include "sw/learn/recipe_policy.h"

namespace cascore {

/// The passes over the candidates, or over the neuron that one became.
template <typename Arithmetic>
class CandidatePasses {
 public:
  CandidatePasses(Datapath<Arithmetic>& path, RecipePolicy<Arithmetic>& recipe)
      : path_(path), recipe_(recipe) {}

  void seed(const Pass& pass) {
    path_.pool.for_each_cohort(pass, [&](const Cohort& cohort) {
      const Window window = map_.pool(pass.pool_buffer, cohort);
      Eigen::MatrixXd weights = recipe_.draw_weights(window, cohort.incoming(), cohort.fan_in);
      if (cohort.source != 0) {
        const Eigen::MatrixXd& wiring = path_.pool.program(cohort.source).direct_wiring;
        weights.col(0).setZero();
        weights.col(0).head(wiring.size()) = wiring.template reshaped<Eigen::RowMajor>();
      }
      path_.table.store(window, Weights::from(weights));
    });
  }

  void descend(const Pass& pass) {
    std::size_t index = 0;
    path_.pool.for_each_cohort(pass, [&](const Cohort& cohort) {
      if (index == path_.sums.products.size()) path_.sums.products.emplace_back();
      Eigen::MatrixXd& sums = path_.sums.products[index++];
      load(pass, cohort, map_.pool(pass.pool_buffer, cohort));
      CandidateSums(path_, cohort).train(sums);
      recipe_.review(pass, cohort, sums);
      if (pass.scored) hold_contest(pass, cohort, sums);
      recipe_.move_candidates(pass, cohort, sums);
      path_.table.store(map_.pool(pass.pool_buffer ^ 1, cohort), path_.weights);
    });
  }

  void install(const Pass& pass) {
    const Cohort winner = path_.pool.cohort_of(pass.neuron);
    append(pass, winner, map_.pool(pass.pool_buffer, winner));
    const int outputs = path_.shape.outputs;
    const Eigen::VectorXd outgoing = recipe_.first_outgoing(winner.outputs * outputs);
    path_.table.store(map_.frozen(pass.hidden, winner),
                      Weights::from(path_.weights.values.topRows(winner.incoming())));
    path_.table.store(map_.outgoing(pass.output_buffer, pass.units, winner.outputs),
                      Weights::from(outgoing.reshaped<Eigen::RowMajor>(winner.outputs, outputs)));
  }

  void recall(const Pass& pass) {
    const Cohort neuron = path_.pool.cohort_of(pass.neuron);
    append(pass, neuron, map_.frozen(pass.hidden, neuron));
  }

 private:
  void load(const Pass& pass, const Cohort& cohort, const Window& window) {
    path_.load(window, pass.hidden + 1, cohort.first, cohort.incoming());
  }

  void append(const Pass& pass, const Cohort& neuron, const Window& window) {
    load(pass, neuron, window);
    path_.rows.reserve_units(pass.units + neuron.outputs);
    CandidateSums(path_, neuron)
        .append(pass.streaming ? path_.rows.sample() : path_.rows.all(), pass.units);
  }

  void hold_contest(const Pass& pass, const Cohort& cohort, const Eigen::MatrixXd& sums) {
    for (int column = 0; column < cohort.size; ++column) {
      path_.sums.errors.push_back(recipe_.score(pass, cohort, sums, column));
      const double error = path_.mean(path_.sums.errors.back(), path_.shape.train_rows);
      if (cohort.first + column == 0 || error < path_.result.error) {
        path_.result.error = error;
        path_.result.winner = {cohort.first + column, cohort.source, cohort.fan_in};
      }
    }
  }

  Datapath<Arithmetic>& path_;
  RecipePolicy<Arithmetic>& recipe_;
  const TableMap& map_ = path_.table_map;
};

}  // namespace cascore
