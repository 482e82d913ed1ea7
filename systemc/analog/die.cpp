#include "systemc/analog/die.h"

#include "sw/learn/job.h"
#include "sw/learn/passes.h"
#include "systemc/analog/analog_arithmetic.h"

namespace cascore {

RowMatrix evaluate_on_die(const Network& network, const Die& die, const RowMatrix& inputs) {
  const auto outputs = static_cast<int>(network.outputs.cols());
  const auto units = static_cast<int>(network.outputs.rows());
  const Parameters parameters{.shape = {network.inputs, outputs, static_cast<int>(inputs.rows())},
                              .max_hidden = static_cast<int>(network.hidden.size())};
  const AnalogArithmetic arithmetic(network.formats.value(), die);

  // Against targets of zero, the residuals are the outputs.
  const Samples samples{inputs, RowMatrix::Zero(inputs.rows(), outputs)};
  Eigen::Matrix<AnalogArithmetic::Word, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> words(
      inputs.rows(), RowMap{outputs}.units() + units);
  words.setZero();
  const RowView<AnalogArithmetic::Word> rows{words.data(), words.cols()};
  write_rows(arithmetic, {parameters, samples, Samples()}, rows);

  const Pool pool(parameters);
  const TableMap map(parameters);
  WeightTable table;
  Passes passes(arithmetic, pool, table);
  Pass pass;
  pass.kind = PassKind::kRecall;
  pass.units = parameters.shape.first_units();
  for (const Hidden& hidden : network.hidden) {
    pass.neuron = {hidden.candidate, 0, static_cast<int>(hidden.weights.rows())};
    table.store(map.frozen(pass.hidden, pool.cohort_of(pass.neuron)),
                Weights::from(hidden.weights));
    passes.run(pass, rows);
    ++pass.hidden;
    ++pass.units;
  }
  pass.kind = PassKind::kResiduals;
  table.store(map.outputs(pass.output_buffer, units), Weights::from(network.outputs));
  passes.run(pass, rows);
  return words.leftCols(outputs).cast<float>() * static_cast<float>(arithmetic.from_word(1));
}

}  // namespace cascore
