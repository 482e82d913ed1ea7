#include "app/experiment/backprop.h"

#include <floatfann.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <memory>
#include <numeric>
#include <random>
#include <span>

#include "sw/run/interrupt.h"

namespace cascore {
namespace {

/// Uniform within 2 / sqrt(fan-in); FANN halves each neuron's sum.
void draw_start_weights(std::span<float> layer, std::size_t fan_in, std::mt19937_64& random) {
  const float range = 2 / std::sqrt(static_cast<float>(fan_in));
  std::uniform_real_distribution<float> start(-range, range);
  std::ranges::generate(layer, [&] { return start(random); });
}

/// A FANN network. FANN takes its rows as pointers to non-const, but only reads them.
class LayeredNet {
 public:
  LayeredNet(const BackpropSpec& spec, const Encoding& encoding, std::mt19937_64& random)
      : net_(fann_create_standard(3, static_cast<unsigned>(encoding.input_count()),
                                  static_cast<unsigned>(spec.hidden),
                                  static_cast<unsigned>(encoding.output_count())),
             fann_destroy) {
    if (!net_) throw std::bad_alloc();
    fann_set_activation_function_hidden(net_.get(), FANN_SIGMOID_SYMMETRIC);
    fann_set_activation_function_output(
        net_.get(), encoding.task == Task::kClassify ? FANN_SIGMOID_SYMMETRIC : FANN_LINEAR);
    fann_set_train_error_function(net_.get(), FANN_ERRORFUNC_LINEAR);
    fann_set_learning_rate(net_.get(), static_cast<float>(spec.rate));
    // FANN's own start weights are seeded from the system, and so would not repeat.
    const std::size_t fan_in = encoding.input_count() + 1;
    draw_start_weights(weights().first(fan_in * spec.hidden), fan_in, random);
    draw_start_weights(weights().subspan(fan_in * spec.hidden), spec.hidden + 1, random);
  }

  std::span<float> weights() { return {net_->weights, net_->total_connections}; }

  void train(const Samples& samples, Eigen::Index row) {
    fann_train(net_.get(), row_of(samples.inputs, row), row_of(samples.targets, row));
  }

  RowMatrix outputs(const Samples& samples) {
    RowMatrix all(samples.rows(), samples.targets.cols());
    for (Eigen::Index row = 0; row < samples.rows(); ++row) {
      std::copy_n(fann_run(net_.get(), row_of(samples.inputs, row)), all.cols(), &all(row, 0));
    }
    return all;
  }

 private:
  static float* row_of(const RowMatrix& matrix, Eigen::Index row) {
    return const_cast<float*>(&matrix(row, 0));
  }

  std::unique_ptr<fann, decltype(&fann_destroy)> net_;
};

}  // namespace

BackpropResult learn_by_backprop(const BackpropSpec& spec, const Prepared& prepared,
                                 std::uint64_t seed) {
  const auto start = std::chrono::steady_clock::now();
  std::mt19937_64 random(seed);
  LayeredNet net(spec, prepared.encoding, random);
  const Samples& training = prepared.training.samples;
  const Samples& watched = prepared.validation.empty() ? training : prepared.validation.samples;
  std::vector<Eigen::Index> order(training.rows());
  std::ranges::iota(order, 0);

  BackpropResult result;
  std::vector<float> best_weights;
  float best_error = std::numeric_limits<float>::infinity();
  int best_epoch = 0;
  while (result.epochs < std::min(spec.max_epochs, best_epoch + spec.patience)) {
    throw_if_interrupted();
    std::ranges::shuffle(order, random);
    for (const Eigen::Index row : order) net.train(training, row);
    ++result.epochs;
    const float error = (net.outputs(watched) - watched.targets).squaredNorm();
    if (error < best_error) {
      best_error = error;
      best_epoch = result.epochs;
      best_weights.assign(net.weights().begin(), net.weights().end());
    }
  }
  std::ranges::copy(best_weights, net.weights().begin());
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  const auto error_on = [&](const EncodedRows& part) {
    return prepared.encoding.error(net.outputs(part.samples), part.answers);
  };
  result.errors = {error_on(prepared.training), error_on(prepared.validation),
                   error_on(prepared.test)};
  return result;
}

}  // namespace cascore
