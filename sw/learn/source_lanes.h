#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sw/learn/activation.h"
#include "sw/learn/source_program.h"

namespace cascore {

/// sums[r] = the weighted sum of columns[0][r], columns[1][r], ..., for r < count.
template <typename Scalar>
void weighted_sum(std::span<const double> weights, const LaneColumn<Scalar>* columns, int count,
                  LaneColumn<Scalar>& sums) {
  std::fill_n(sums.begin(), count, Lanes<Scalar>::Zero());
  for (const double weight : weights) {
    const auto factor = static_cast<Scalar>(weight);
    const LaneColumn<Scalar>& column = *columns++;
    if (factor == 0) continue;
    for (int row = 0; row < count; ++row) sums[row] += column[row] * factor;
  }
}

/// Runs a source on `count` vectors at once: a block of rows, with a copy of the source in each
/// lane. The caller puts weighted sums into the input slots first.
/// RTL twin: cascore_source_engine.
template <typename Arithmetic>
class SourceLanes {
 public:
  using Scalar = typename Arithmetic::Scalar;
  using Vector = typename Arithmetic::Vector;
  using Column = LaneColumn<Scalar>;

  explicit SourceLanes(const Arithmetic& arithmetic) : arithmetic_(arithmetic) {}

  void load(const SourceProgram& program) {
    program_ = &program;
    values_.resize(std::max<std::size_t>(values_.size(), program.slots));
    slopes_.resize(values_.size());
  }

  [[nodiscard]] Column& input(int index) { return values_[1 + index]; }
  [[nodiscard]] Column& output(int index) { return values_[program_->first_output() + index]; }

  /// `active` is 1 in the lanes whose saturations count, and 0 in idle ones.
  void forward(int count, const Vector& active, Vector& saturated) {
    Vector tally = Vector::Zero();
    std::fill_n(values_[0].begin(), count, Vector::Ones());
    for (int slot = 1; slot <= program_->inputs; ++slot) {
      settle(slot, Function::kLinear, count, tally);
    }
    for (const Dot& dot : program_->forward) {
      weighted_sum<Scalar>(dot.weights, &values_[dot.first], count, values_[dot.slot]);
      settle(dot.slot, dot.function, count, tally);
    }
    saturated += tally * active;
  }

  /// Turns errors in the output slots into deltas in the input slots.
  void backward(int count, const Vector& active, Vector& saturated) {
    Vector tally = Vector::Zero();
    Column sums;
    for (const Dot& dot : program_->backward) {
      weighted_sum<Scalar>(dot.weights, &values_[dot.first], count, sums);
      for (int row = 0; row < count; ++row) {
        const Vector back = arithmetic_.saturate(arithmetic_.round(sums[row]), tally);
        values_[dot.slot][row] = arithmetic_.round(back * slopes_[dot.slot][row]);
      }
    }
    saturated += tally * active;
  }

 private:
  [[gnu::flatten]] void settle(int slot, Function function, int count, Vector& tally) {
    activate_rows(arithmetic_, function, count, values_[slot], slopes_[slot], tally);
  }

  const Arithmetic& arithmetic_;
  const SourceProgram* program_ = nullptr;
  std::vector<Column> values_;
  std::vector<Column> slopes_;
};

}  // namespace cascore
