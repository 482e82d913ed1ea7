#pragma once

#include <Eigen/Core>

#include "sw/learn/table_map.h"

namespace cascore {

/// A window of the weight table: each weight with what its update rule remembers.
struct Weights {
  Eigen::MatrixXd values;
  Eigen::MatrixXd steps;
  Eigen::MatrixXd slopes;  ///< The previous gradient, or as much of it as the rule needs.

  /// Weights with no history.
  static Weights from(const Eigen::MatrixXd& values);
};

/// The weight table, which the training and the validation network share.
/// RTL twin: cascore_shared_weights, with the table in memory behind it.
class SharedWeights {
 public:
  virtual ~SharedWeights() = default;

  virtual void load(const Window& window, Weights& weights) = 0;
  virtual void store(const Window& window, const Weights& weights) = 0;

  [[nodiscard]] Eigen::MatrixXd values(const Window& window);
};

/// A weight table that grows with what is stored in it.
class WeightTable final : public SharedWeights {
 public:
  void load(const Window& window, Weights& weights) override;
  void store(const Window& window, const Weights& weights) override;

 private:
  Weights table_;
};

}  // namespace cascore
