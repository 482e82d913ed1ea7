#include "sw/run/scatter.h"

#include <ranges>

namespace cascore {

void Scatter::add(const Encoding& encoding, const RowMatrix& outputs, const Answers& answers) {
  constexpr std::int64_t kMostPoints = 2000;
  if (encoding.task != Task::kRegress) return;
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    if (!answers.known[row]) continue;
    if (rows_ == kMostPoints * stride_) {
      points_ = points_ | std::views::stride(2) | std::ranges::to<std::vector>();
      stride_ *= 2;
    }
    if (rows_++ % stride_ != 0) continue;
    Point& point = points_.emplace_back();
    for (Eigen::Index output = 0; output < outputs.cols(); ++output) {
      point.actual.push_back(answers.values[row * outputs.cols() + output]);
      point.predicted.push_back(encoding.targets[output].map.invert(outputs(row, output)));
    }
  }
}

}  // namespace cascore
