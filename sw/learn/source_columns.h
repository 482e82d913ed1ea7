#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sw/learn/kernels.h"
#include "sw/learn/source_program.h"

namespace cascore {

/// Runs a source on a block of rows, with a column for each slot of its program. The caller puts
/// weighted sums into inputs() first.
/// RTL twin: cascore_source_engine.
template <typename Scalar>
class SourceColumns {
 public:
  explicit SourceColumns(const Kernels<Scalar>& kernels) : kernels_(kernels) {}

  void load(const SourceProgram& program) {
    program_ = &program;
    with_room(values_, program.slots + 1);
    with_room(slopes_, program.slots);
    forward_weights_ = weights_of(program.forward);
    backward_weights_.clear();
  }

  [[nodiscard]] Scalar* inputs() { return slot(1); }
  [[nodiscard]] Scalar* outputs() { return slot(program_->first_output()); }

  void forward(int rows, std::uint64_t& saturations) {
    values_.col(0).head(rows).setOnes();
    values_.col(0).tail(kBlockRows - rows).setZero();
    for (int input = 1; input <= program_->inputs; ++input) {
      kernels_.activate(Function::kLinear, rows, slot(input), &slopes_(0, input), saturations);
    }
    const Scalar* weights = forward_weights_.data();
    for (const Dot& dot : program_->forward) {
      weigh(dot, weights, rows, slot(dot.slot));
      kernels_.activate(dot.function, rows, slot(dot.slot), &slopes_(0, dot.slot), saturations);
    }
  }

  /// Turns errors in outputs() into deltas in inputs().
  void backward(int rows, std::uint64_t& saturations) {
    if (backward_weights_.empty()) backward_weights_ = weights_of(program_->backward);
    Scalar* sums = slot(program_->slots);
    const Scalar* weights = backward_weights_.data();
    for (const Dot& dot : program_->backward) {
      weigh(dot, weights, rows, sums);
      kernels_.pass_back(&slopes_(0, dot.slot), rows, sums, saturations);
      values_.col(dot.slot) = values_.col(program_->slots);
    }
  }

 private:
  static std::vector<Scalar> weights_of(const std::vector<Dot>& dots) {
    std::vector<Scalar> weights;
    for (const Dot& dot : dots)
      weights.insert(weights.end(), dot.weights.begin(), dot.weights.end());
    return weights;
  }

  Scalar* slot(int index) { return &values_(0, index); }

  /// Takes the dot's weights from the front of `weights`.
  void weigh(const Dot& dot, const Scalar*& weights, int rows, Scalar* sums) {
    const auto count = static_cast<int>(dot.weights.size());
    kernels_.weigh_values(slot(dot.first), {weights, count, 1}, rows, sums);
    weights += count;
  }

  const Kernels<Scalar>& kernels_;
  const SourceProgram* program_ = nullptr;
  Columns<Scalar> values_;  ///< With a spare column after the slots.
  Columns<Scalar> slopes_;
  std::vector<Scalar> forward_weights_;
  std::vector<Scalar> backward_weights_;
};

}  // namespace cascore
