#include "systemc/analog/die.h"

#include "sw/learn/passes.h"
#include "systemc/analog/analog_array.h"

namespace cascore {
namespace {

RowMatrix evaluate_with(const AnalogArithmetic& arithmetic, const Network& network,
                        const RowMatrix& inputs) {
  const auto outputs = static_cast<int>(network.outputs.cols());
  const auto units = static_cast<int>(network.outputs.rows());
  const Parameters parameters{.shape = {network.inputs, outputs, static_cast<int>(inputs.rows())},
                              .max_hidden = static_cast<int>(network.hidden.size())};

  // Against targets of zero, the residuals are the outputs.
  const std::vector<float> zeros(outputs);
  RowBlocks rows(parameters.shape);
  for (Block& block : rows.all()) {
    for (int row = 0; row < block.rows; ++row) {
      const std::span<const float> given(inputs.row(block.first_row + row).data(), inputs.cols());
      write_row(arithmetic, given, zeros, block, row);
    }
  }

  const Pool pool(parameters);
  const TableMap map(parameters);
  WeightTable table;
  Passes passes(arithmetic, pool, rows, table);
  Pass pass;
  pass.kind = PassKind::kRecall;
  pass.units = parameters.shape.first_units();
  for (const Hidden& hidden : network.hidden) {
    pass.neuron = {hidden.candidate, 0, static_cast<int>(hidden.weights.rows())};
    table.store(map.frozen(pass.hidden, pool.cohort_of(pass.neuron)),
                Weights::from(hidden.weights));
    passes.run(pass);
    ++pass.hidden;
    ++pass.units;
  }
  pass.kind = PassKind::kResiduals;
  table.store(map.outputs(pass.output_buffer, units), Weights::from(network.outputs));
  passes.run(pass);

  RowMatrix answers(inputs.rows(), outputs);
  for (const Block& block : rows.all()) {
    answers.middleRows(block.first_row, block.rows) =
        block.words.topLeftCorner(block.rows, outputs);
  }
  return answers;
}

}  // namespace

RowMatrix evaluate_on_die(const Network& network, const Die& die, const RowMatrix& inputs) {
  return evaluate_with(AnalogArithmetic(network.formats.value(), die), network, inputs);
}

Evaluator evaluator_on_die(const Network& network, const Die& die) {
  return [network,
          arithmetic = AnalogArithmetic(network.formats.value(), die)](const RowMatrix& inputs) {
    RowMatrix answers(inputs.rows(), network.outputs.cols());
    for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
      answers.row(row) = evaluate_with(arithmetic, network, inputs.row(row));
    }
    return answers;
  };
}

Evaluator whole_net_evaluator_on_die(const Network& network, const Die& die) {
  const auto outputs = static_cast<int>(network.outputs.cols());
  const auto devices =
      std::make_shared<AnalogArray>(AnalogArithmetic(network.formats.value(), die));
  const std::shared_ptr<Array> array =
      Array::make(network.formats, {network.inputs, outputs, 1}, false, devices.get());
  array->load(to_layers(network));

  return [devices, array, outputs](const RowMatrix& inputs) {
    const std::vector<float> targets(outputs);
    std::vector<float> errors(outputs);
    RowMatrix answers(inputs.rows(), outputs);
    for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
      array->hold(0, std::span(inputs.row(row).data(), inputs.cols()), targets);
      array->score(0);
      array->read_answer(std::span(answers.row(row).data(), outputs), errors);
    }
    return answers;
  };
}

}  // namespace cascore
