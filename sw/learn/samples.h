#pragma once

#include <Eigen/Core>

namespace cascore {

using RowMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

enum class Task { kClassify, kRegress };

/// Rows as a learner sees them: already scaled, one sample a row.
struct Samples {
  RowMatrix inputs;
  RowMatrix targets;

  [[nodiscard]] Eigen::Index rows() const { return inputs.rows(); }
};

}  // namespace cascore
