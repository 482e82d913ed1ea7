#include "sw/learn/network.h"

#include <algorithm>

#include "sw/learn/evaluator.h"
#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"
#include "sw/learn/fnv1a.h"
#include "sw/learn/source_columns.h"

namespace cascore {
namespace {

/// A whole net is a source like any other. A row's outputs do not depend on its neighbours.
template <typename Arithmetic>
RowMatrix evaluate_in(const Arithmetic& arithmetic, const SourceProgram& program,
                      const RowMatrix& inputs) {
  using Scalar = Arithmetic::Scalar;
  using Slots = Eigen::Map<Columns<Scalar>>;
  SourceColumns<Scalar> source(arithmetic.kernels());
  source.load(program);
  Slots source_inputs(source.inputs(), kBlockRows, program.inputs);
  const Slots source_outputs(source.outputs(), kBlockRows, program.outputs);

  RowMatrix outputs(inputs.rows(), program.outputs);
  std::uint64_t saturations = 0;
  for (Eigen::Index first = 0; first < inputs.rows(); first += kBlockRows) {
    const auto rows = static_cast<int>(std::min<Eigen::Index>(kBlockRows, inputs.rows() - first));
    source_inputs.topRows(rows) = inputs.middleRows(first, rows).template cast<Scalar>();
    source.forward(rows, saturations);
    outputs.middleRows(first, rows) = source_outputs.topRows(rows).template cast<float>();
  }
  return outputs;
}

template <typename Arithmetic>
Evaluator evaluator_in(const Arithmetic& arithmetic, const Network& network) {
  return [arithmetic, program = compile(network)](const RowMatrix& inputs) {
    return evaluate_in(arithmetic, program, inputs);
  };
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

Evaluator evaluator_of(const Network& network) {
  return network.formats ? evaluator_in(FixedArithmetic(*network.formats), network)
                         : evaluator_in(FloatArithmetic<float>(), network);
}

RowMatrix evaluate(const Network& network, const RowMatrix& inputs) {
  return evaluator_of(network)(inputs);
}

std::uint64_t weights_hash(const Network& network) {
  Fnv1a hash;
  add_to(hash, network);
  return hash.value();
}

}  // namespace cascore
