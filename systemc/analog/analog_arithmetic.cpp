#include "systemc/analog/analog_arithmetic.h"

#include "sw/learn/run_pass.h"

namespace cascore {

AnalogArithmetic::AnalogArithmetic(const Formats& formats, const Die& die)
    : FixedArithmetic(formats),
      state_(std::make_shared<State>(
          State{Devices(die), Eigen::ArrayXd(kNoiseSamples + kLanes), random_state_for(die.seed)})),
      levels_(die.converter_bits > 0 ? 1 << (die.converter_bits - 1) : 0) {
  NormalStream draws(~die.seed);
  for (double& sample : state_->noise) sample = die.noise * draws.next();
}

void AnalogArithmetic::act(int bank, int first_neuron, int incoming,
                           Eigen::MatrixXd& weights) const {
  for (double& weight : weights.reshaped()) weight = FixedArithmetic::forward_weight(weight);
  for (int column = 0; column < weights.cols(); ++column) {
    devices().distort(bank, first_neuron + column, weights.col(column).head(incoming));
  }
}

template class Passes<AnalogArithmetic>;

}  // namespace cascore
