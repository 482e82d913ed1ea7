#include "sw/learn/float_arithmetic.h"

#include <Eigen/Cholesky>

namespace cascore {

Eigen::MatrixXd solve_exactly(const Eigen::MatrixXd& gram) {
  const Eigen::Index units = gram.rows();
  return gram.rightCols(units).ldlt().solve(gram.leftCols(gram.cols() - units));
}

}  // namespace cascore
