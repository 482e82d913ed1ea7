#pragma once

#include <Eigen/Core>

#include "sw/learn/datapath.h"
#include "sw/learn/random_stream.h"

namespace cascore {

/// The choices within the passes: how weights start and move, and what error and score mean.
/// Members work on the datapath's loaded weights, and take their gradient from `sums`.
template <typename Arithmetic>
class RecipePolicy {
 public:
  explicit RecipePolicy(Datapath<Arithmetic>& path) : path_(path) {}
  virtual ~RecipePolicy() = default;

  virtual Eigen::MatrixXd first_outputs(const Pass& pass) = 0;
  /// Turns the weighted sums in the datapath's `values` into outputs.
  virtual void form_outputs(const Group& group, int rows) { path_.settle(group, rows); }
  /// Turns one column of those into what flows back from that output.
  virtual ErrorSums compare(int column, const float* targets, bool hinge, int rows) {
    return path_.kernels.compare(targets, hinge, rows, &path_.values(0, column),
                                 path_.result.saturations);
  }
  virtual void move_outputs(const Pass& pass, const Eigen::MatrixXd& sums) = 0;
  /// Called when every row has its residuals.
  virtual void finish_residuals() {}

  /// Start weights lie within this of zero.
  [[nodiscard]] virtual double start_range(int fan_in) const = 0;
  /// Called before the scores are taken.
  virtual void review(const Pass& /*pass*/, const Cohort& /*cohort*/, Eigen::MatrixXd& /*sums*/) {}
  /// A candidate's squared error or, negated, its covariance score.
  [[nodiscard]] virtual long double score(const Pass& pass, const Cohort& cohort,
                                          const Eigen::MatrixXd& sums, int column) const = 0;
  virtual void move_candidates(const Pass& pass, const Cohort& cohort,
                               const Eigen::MatrixXd& sums) = 0;
  /// The weights from the winner to the outputs.
  [[nodiscard]] virtual Eigen::VectorXd first_outgoing(int links) const = 0;

  /// Start weights in the leading rows, drawn row by row, and zeros in the rest.
  Eigen::MatrixXd draw_weights(const Window& window, int rows, int fan_in) {
    const double range = start_range(fan_in);
    Eigen::MatrixXd values = Eigen::MatrixXd::Zero(window.rows, window.columns);
    std::uint32_t& state = path_.result.random_state;
    for (double& weight : values.topRows(rows).template reshaped<Eigen::RowMajor>()) {
      weight = path_.arithmetic.floor_weight(static_cast<std::int32_t>(state) * 0x1p-31 * range);
      state = next_random(state);
    }
    return values;
  }

 protected:
  /// In CC a candidate's outgoing weight is set against the sign of its covariance, so descending
  /// on the sum of their products raises the score.
  void oppose_covariances(const Cohort& cohort, const Eigen::MatrixXd& sums) {
    const double share = cohort.source != 0 ? path_.pool.program(cohort.source).share : 1;
    const Eigen::Index links = path_.weights.values.rows() - cohort.incoming();
    path_.weights.values.bottomRows(links) =
        sums.middleRows(cohort.incoming(), links).unaryExpr([share](double sum) {
          return sum < 0 ? share : -share;
        });
  }

  Datapath<Arithmetic>& path_;
  const Parameters& parameters_ = path_.parameters;
};

}  // namespace cascore
