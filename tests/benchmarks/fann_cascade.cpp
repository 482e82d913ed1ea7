#include "tests/benchmarks/fann_cascade.h"

#include <chrono>
#include <cstdlib>

#include "tests/exchange/libfann.h"

namespace cascore {
namespace {

using FannRows = std::unique_ptr<fann_train_data, decltype(&fann_destroy_train)>;

FannRows to_fann(const Samples& samples) {
  FannRows rows(fann_create_train(samples.rows(), samples.inputs.cols(), samples.targets.cols()),
                &fann_destroy_train);
  for (Eigen::Index row = 0; row < samples.rows(); ++row) {
    std::ranges::copy(samples.inputs.row(row), rows->input[row]);
    std::ranges::copy(samples.targets.row(row), rows->output[row]);
  }
  return rows;
}

void configure(fann* net, Task task) {
  const bool classifies = task == Task::kClassify;
  fann_activationfunc_enum tanh = FANN_SIGMOID_SYMMETRIC;
  fann_type steepness = 1;
  fann_set_cascade_activation_functions(net, &tanh, 1);
  fann_set_cascade_activation_steepnesses(net, &steepness, 1);
  fann_set_cascade_num_candidate_groups(net, 8);
  fann_set_activation_function_output(net, classifies ? tanh : FANN_LINEAR);
  fann_set_train_error_function(net, FANN_ERRORFUNC_LINEAR);
  fann_set_train_stop_function(net, classifies ? FANN_STOPFUNC_BIT : FANN_STOPFUNC_MSE);
  fann_set_bit_fail_limit(net, 0.4F);
}

}  // namespace

FannRun grow_in_fann(const Prepared& rows, int most_neurons, unsigned seed) {
  const FannRows training = to_fann(rows.training.samples);
  const Libfann net(fann_create_shortcut(2, training->num_input, training->num_output));
  // FANN seeds rand() from the system when it makes a net.
  std::srand(seed);
  fann_randomize_weights(net.get(), -0.1F, 0.1F);
  configure(net.get(), rows.encoding.task);

  const auto start = std::chrono::steady_clock::now();
  fann_cascadetrain_on_data(net.get(), training.get(), most_neurons, 0, 0);
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          fann_get_num_layers(net.get()) - 2.0,
          rows.encoding.error(net.run(rows.test.samples.inputs), rows.test.answers).value()};
}

}  // namespace cascore
