#include "sw/learn/shared_weights.h"

#include <algorithm>
#include <array>

namespace cascore {
namespace {

constexpr std::array kPlanes{&Weights::values, &Weights::steps, &Weights::slopes};

auto view(Eigen::MatrixXd& plane, const Window& window) {
  return plane.block(window.row, window.column, window.rows, window.columns);
}

Eigen::Index grown(Eigen::Index size, Eigen::Index needed) {
  return needed <= size ? size : std::max(needed, 2 * size);
}

}  // namespace

Weights Weights::from(const Eigen::MatrixXd& values) {
  const Eigen::MatrixXd zero = Eigen::MatrixXd::Zero(values.rows(), values.cols());
  return {values, zero, zero};
}

Eigen::MatrixXd SharedWeights::values(const Window& window) {
  Weights weights;
  load(window, weights);
  return weights.values;
}

void WeightTable::load(const Window& window, Weights& weights) {
  for (const auto plane : kPlanes) weights.*plane = view(table_.*plane, window);
}

void WeightTable::store(const Window& window, const Weights& weights) {
  for (const auto plane : kPlanes) {
    Eigen::MatrixXd& all = table_.*plane;
    const Eigen::Index rows = grown(all.rows(), window.row + window.rows);
    const Eigen::Index columns = grown(all.cols(), window.column + window.columns);
    if (rows * columns > all.size())
      all.conservativeResizeLike(Eigen::MatrixXd::Zero(rows, columns));
    view(all, window) = weights.*plane;
  }
}

}  // namespace cascore
