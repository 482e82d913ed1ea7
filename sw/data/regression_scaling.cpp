#include "sw/data/regression_scaling.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <vector>

#include "sw/data/column_numbers.h"

namespace cascore {
namespace {

using RowSpan = std::span<const std::size_t>;

/// A tail starts so many spreads out.
constexpr double kTailStart = 3;
/// Where the farthest value of a tail is put, so that later rows may lie four times as far.
constexpr double kFarthest = kInputLimit / 4;
/// These bound the cost of the plane.
constexpr std::size_t kMostColumns = 256;
constexpr std::size_t kMostRows = 4096;

/// Least squares from the numeric inputs to the targets, both scaled.
class Plane {
 public:
  Plane(const Table& table, const std::vector<InputColumn*>& inputs,
        const std::vector<TargetColumn>& targets, RowSpan rows)
      : table_(table), inputs_(inputs), targets_(targets) {
    constexpr double kRidge = 1e-9;
    const Eigen::MatrixXd units = units_of(rows);
    Eigen::MatrixXd moments = units.transpose().lazyProduct(units);
    moments.diagonal().array() += kRidge * static_cast<double>(rows.size());
    weights_ = moments.ldlt().solve(units.transpose().lazyProduct(targets_of(rows)));
  }

  /// Whether the rows of a tail have under a quarter of the squared error that they would have if
  /// the input stopped where the tail starts.
  [[nodiscard]] bool holds_along(Eigen::Index input, RowSpan tail) const {
    const Eigen::MatrixXd units = units_of(tail);
    const Eigen::MatrixXd errors = units.lazyProduct(weights_) - targets_of(tail);
    const Eigen::VectorXd excess =
        units.col(input) - units.col(input).cwiseMin(kTailStart).cwiseMax(-kTailStart);
    return 4 * errors.squaredNorm() < (errors - excess * weights_.row(input)).squaredNorm();
  }

 private:
  /// The last is the bias.
  [[nodiscard]] Eigen::MatrixXd units_of(RowSpan rows) const {
    Eigen::MatrixXd units = Eigen::MatrixXd::Ones(std::ssize(rows), std::ssize(inputs_) + 1);
    for (Eigen::Index index = 0; const InputColumn* input : inputs_) {
      units.col(index++) = scaled(*input, rows, input->fill);
    }
    return units;
  }

  [[nodiscard]] Eigen::MatrixXd targets_of(RowSpan rows) const {
    Eigen::MatrixXd targets(rows.size(), targets_.size());
    for (Eigen::Index index = 0; const TargetColumn& target : targets_) {
      targets.col(index++) = scaled(target, rows, 0);
    }
    return targets;
  }

  [[nodiscard]] Eigen::ArrayXd scaled(const auto& column, RowSpan rows, double fill) const {
    return (numbers_of(table_.columns[column.position], rows, fill) - column.map.centre) /
           column.map.spread;
  }

  const Table& table_;
  const std::vector<InputColumn*>& inputs_;
  const std::vector<TargetColumn>& targets_;
  Eigen::MatrixXd weights_;
};

/// At most kMostRows of them, evenly spread.
std::vector<std::size_t> thinned(RowSpan rows) {
  std::vector<std::size_t> some(std::min(rows.size(), kMostRows));
  for (std::size_t index = 0; index < some.size(); ++index) {
    some[index] = rows[index * rows.size() / some.size()];
  }
  return some;
}

}  // namespace

void scale_targets_by_deviation(const Table& table, RowSpan rows, Encoding& encoding) {
  if (encoding.task != Task::kRegress) return;
  for (TargetColumn& target : encoding.targets) {
    target.map = map_with_room(numbers_of(table.columns[target.position], rows), 2, kFarthest);
  }
}

void keep_linear_tails(const Table& table, RowSpan rows, Encoding& encoding) {
  std::vector<InputColumn*> inputs;
  for (InputColumn& input : encoding.inputs) {
    if (input.categories.empty()) inputs.push_back(&input);
  }
  if (encoding.task != Task::kRegress || inputs.size() > kMostColumns) return;

  std::vector<std::vector<std::size_t>> tails(inputs.size());
  std::vector<std::size_t> bulk;
  for (const std::size_t row : rows) {
    bool is_in_a_tail = false;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      const Column& column = table.columns[inputs[index]->position];
      if (column.is_number(row) &&
          std::abs(inputs[index]->map.apply(column.number(row))) > kTailStart) {
        tails[index].push_back(row);
        is_in_a_tail = true;
      }
    }
    if (!is_in_a_tail) bulk.push_back(row);
  }
  if (bulk.size() == rows.size() || bulk.size() <= 2 * inputs.size()) return;

  const Plane plane(table, inputs, encoding.targets, thinned(bulk));
  std::vector<InputColumn*> kept;
  for (Eigen::Index index = 0; index < std::ssize(inputs); ++index) {
    if (plane.holds_along(index, thinned(tails[index]))) kept.push_back(inputs[index]);
  }
  for (InputColumn* input : kept) {
    input->map =
        map_with_room(numbers_of(table.columns[input->position], rows, input->fill), 1, kFarthest);
  }
}

}  // namespace cascore
