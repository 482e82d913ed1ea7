#include "sw/learn/network.h"

#include <algorithm>

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"
#include "sw/learn/fnv1a.h"
#include "sw/learn/source_lanes.h"

namespace cascore {
namespace {

/// A whole net is a source like any other. Here the lanes hold rows, so a row's outputs do not
/// depend on its neighbours or its place.
template <typename Arithmetic>
RowMatrix evaluate_in(const Arithmetic& arithmetic, const Network& network,
                      const RowMatrix& inputs) {
  using Vector = typename Arithmetic::Vector;
  const SourceProgram program = compile(network);
  SourceLanes<Arithmetic> lanes(arithmetic);
  lanes.load(program);

  RowMatrix outputs(inputs.rows(), program.outputs);
  Vector saturated = Vector::Zero();
  constexpr Eigen::Index kRowsAtOnce = kBlockRows * kLanes;
  for (Eigen::Index first = 0; first < inputs.rows(); first += kRowsAtOnce) {
    const auto rows = static_cast<int>(std::min(kRowsAtOnce, inputs.rows() - first));
    const int vectors = (rows + kLanes - 1) / kLanes;
    for (int input = 0; input < network.inputs; ++input) {
      auto& column = lanes.input(input);
      column[vectors - 1].setZero();
      for (int row = 0; row < rows; ++row) {
        column[row / kLanes][row % kLanes] = inputs(first + row, input);
      }
    }
    lanes.forward(vectors, Vector::Ones(), saturated);
    for (int output = 0; output < program.outputs; ++output) {
      const auto& column = lanes.output(output);
      for (int row = 0; row < rows; ++row) {
        outputs(first + row, output) = static_cast<float>(column[row / kLanes][row % kLanes]);
      }
    }
  }
  return outputs;
}

void add_to(Fnv1a& hash, const Network& network) {
  for (const Hidden& hidden : network.hidden) {
    hash.add_matrix(hidden.weights);
    hidden.source ? add_to(hash, hidden.source->network)
                  : hash.add(static_cast<unsigned>(hidden.function));
  }
  hash.add_matrix(network.outputs);
  hash.add(static_cast<unsigned>(network.output_function));
}

}  // namespace

int Hidden::width() const { return source ? static_cast<int>(source->network.outputs.cols()) : 1; }

int nesting(const Network& network) {
  int depth = 0;
  for (const Hidden& hidden : network.hidden) {
    if (hidden.source) depth = std::max(depth, 1 + nesting(hidden.source->network));
  }
  return depth;
}

RowMatrix evaluate(const Network& network, const RowMatrix& inputs) {
  return network.formats ? evaluate_in(FixedArithmetic(*network.formats), network, inputs)
                         : evaluate_in(FloatArithmetic<float>(), network, inputs);
}

std::uint64_t weights_hash(const Network& network) {
  Fnv1a hash;
  add_to(hash, network);
  return hash.value();
}

}  // namespace cascore
