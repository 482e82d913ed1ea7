#pragma once

#include <Eigen/Core>

static_assert(EIGEN_MAX_ALIGN_BYTES == 64 && EIGEN_MAX_STATIC_ALIGN_BYTES == 64,
              "compile with -DEIGEN_MAX_ALIGN_BYTES=64 -DEIGEN_MAX_STATIC_ALIGN_BYTES=64, as "
              "cascore was; its CMake targets do that");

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
