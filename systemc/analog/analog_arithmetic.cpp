#include "systemc/analog/analog_arithmetic.h"

#include "sw/learn/run_pass.h"

namespace cascore {

AnalogArithmetic::AnalogArithmetic(const Formats& formats, const Die& die)
    : FixedArithmetic(formats),
      state_(std::make_shared<State>(State{
          Devices(die), Eigen::ArrayXd(kNoiseSamples + Group::kMost), random_state_for(die.seed)})),
      levels_(die.converter_bits > 0 ? 1 << (die.converter_bits - 1) : 0) {
  NormalStream draws(~die.seed);
  for (double& sample : state_->noise) sample = die.noise * draws.next();
}

void AnalogArithmetic::distort(int bank, int first_neuron, int incoming,
                               Eigen::MatrixXd& weights) const {
  for (int column = 0; column < weights.cols(); ++column) {
    devices().distort(bank, first_neuron + column, weights.col(column).head(incoming));
  }
}

/// Each row takes a stretch of a table, from a random place: drawing each number would cost more
/// than the sums.
void AnalogArithmetic::add_noise(int neurons, int rows, Columns<Scalar>& sums) const {
  for (int row = 0; row < rows; ++row) {
    state_->position = next_random(state_->position);
    const double* noise = &state_->noise[state_->position % kNoiseSamples];
    for (int neuron = 0; neuron < neurons; ++neuron) sums(row, neuron) += noise[neuron];
  }
}

template class Passes<AnalogArithmetic>;

}  // namespace cascore
