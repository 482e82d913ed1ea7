#include "tests/support/jobs.h"

#include <algorithm>
#include <cmath>

#include "sw/learn/random_stream.h"

namespace cascore {
namespace {

/// Unlike the standard distributions, it gives the same numbers with every library.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : state_(random_state_for(seed)) {}

  double real(double least, double greatest) {
    state_ = next_random(state_);
    return least + (greatest - least) * std::ldexp(state_, -32);
  }
  int whole(int least, int greatest) {
    return least + static_cast<int>(real(0, greatest - least + 1));
  }
  bool one_in(int count) { return whole(1, count) == 1; }
  double sign() { return one_in(2) ? 1 : -1; }
  /// From 1 to `greatest`, with each doubling equally likely.
  int size(int greatest) { return static_cast<int>(std::pow(greatest + 1, real(0, 1))); }

 private:
  std::uint32_t state_;
};

/// Even columns are faint copies of the first target, which call for huge weights, and now and
/// then jump to a rail, which those weights carry beyond every format.
void fill_rail_row(Samples& samples, int row, int jump_odds, Dice& dice) {
  constexpr double kRail = 8;
  for (float& target : samples.targets.row(row)) target = kRail * dice.sign();
  for (int input = 0; input < samples.inputs.cols(); ++input) {
    const bool faint = input % 2 == 0 && !dice.one_in(jump_odds);
    samples.inputs(row, input) = faint ? samples.targets(row, 0) / 128 : kRail * dice.sign();
  }
}

void fill_smooth_row(Samples& samples, int row, Targets targets, Dice& dice) {
  for (float& input : samples.inputs.row(row)) input = dice.real(-1, 1);
  const auto input = [&](int index) { return samples.inputs(row, index % samples.inputs.cols()); };
  for (int output = 0; output < samples.targets.cols(); ++output) {
    double value = 0.6 * std::sin(3 * input(output) + input(output + 1)) + 0.2 * input(output + 2);
    if (targets == Targets::kNoisy) value += dice.real(-0.5, 0.5);
    samples.targets(row, output) = targets == Targets::kClasses ? std::copysign(1, value) : value;
  }
}

Samples make_samples(const Shape& shape, int rows, Targets targets, int jump_odds, Dice& dice) {
  Samples samples{RowMatrix(rows, shape.inputs), RowMatrix(rows, shape.outputs)};
  for (int row = 0; row < rows; ++row) {
    if (targets == Targets::kRails) {
      fill_rail_row(samples, row, jump_odds, dice);
    } else {
      fill_smooth_row(samples, row, targets, dice);
    }
  }
  return samples;
}

Descent random_descent(int least_windows, Dice& dice) {
  Descent descent;
  descent.first_step = dice.size(1024) / 1024.0;
  descent.progress_shift = dice.whole(0, 15);
  descent.max_windows = dice.whole(least_windows, 2);
  return descent;
}

}  // namespace

Job TestJob::job(const Chip& chip) const { return {quantise(parameters, chip), train, validation}; }

ChipJob TestJob::on(const Chip& chip, int latency) const { return {chip, job(chip), latency}; }

std::string TestJob::describe() const {
  using std::to_string;
  const Shape& shape = parameters.shape;
  return to_string(shape.inputs) + " inputs, " + to_string(shape.outputs) + " outputs, " +
         to_string(shape.train_rows) + " + " + to_string(shape.validation_rows) + " rows, pool " +
         to_string(parameters.pool) + ", at most " + to_string(parameters.max_hidden) + " neurons";
}

TestJob short_job(const Shape& shape, Targets targets, std::uint32_t seed) {
  Dice dice(seed);
  TestJob job;
  job.train = make_samples(shape, shape.train_rows, targets, 1000, dice);
  job.validation = make_samples(shape, shape.validation_rows, targets, 2, dice);

  Parameters& parameters = job.parameters;
  parameters.shape = shape;
  parameters.hinge = targets == Targets::kClasses;
  parameters.ridge = 0x1p-16;
  parameters.sweeps = 2;
  parameters.window = 2;
  parameters.output = {.first_step = 0x1p-6, .progress_shift = 6, .max_windows = 1};
  parameters.candidate = {.first_step = 0x1p-4, .progress_shift = 5, .max_windows = 1};
  parameters.pool = 3;
  parameters.max_hidden = 2;
  parameters.layer_width = 1;
  parameters.start_shift = 1;
  parameters.random_state = random_state_for(seed);
  parameters.patience = 8;
  return job;
}

TestJob patient_job(const Shape& shape, Targets targets, std::uint32_t seed) {
  TestJob job = short_job(shape, targets, seed);
  Parameters& parameters = job.parameters;
  parameters.sweeps = 64;
  parameters.window = 8;
  parameters.output.max_windows = 12;
  parameters.candidate.max_windows = 24;
  parameters.pool = 8;
  parameters.max_hidden = 40;
  return job;
}

TestJob random_job(const Chip& chip, std::uint32_t seed) {
  Dice dice(~seed);
  const Shape shape{.inputs = dice.size(std::min(chip.max_inputs, 40)),
                    .outputs = dice.size(std::min(chip.max_outputs, 18)),
                    .train_rows = dice.size(70),
                    .validation_rows = dice.one_in(3) ? 0 : dice.size(20)};
  TestJob job = short_job(shape, static_cast<Targets>(dice.whole(0, 3)), seed);

  Parameters& parameters = job.parameters;
  parameters.hinge = dice.one_in(2);
  parameters.ridge = std::ldexp(1, -dice.whole(1, 24));
  parameters.sweeps = dice.size(6);
  parameters.window = dice.size(3);
  parameters.output = random_descent(0, dice);
  parameters.candidate = random_descent(1, dice);
  parameters.output_decay = dice.one_in(2) ? 0 : std::ldexp(dice.size(32767), -18);
  parameters.input_decay = dice.one_in(2) ? 0 : std::ldexp(dice.size(32767), -18);
  parameters.pool = dice.size(std::min(chip.max_pool, 36));
  parameters.max_hidden = dice.whole(0, 4);
  parameters.layer_width = dice.whole(1, 3);
  parameters.start_shift = dice.whole(0, 7);
  parameters.score_threshold = dice.one_in(4) ? dice.real(0, 1) : 0;
  parameters.target_error = dice.one_in(4) ? dice.real(0, 0.3) : 0;
  parameters.patience = dice.whole(1, 4);
  return job;
}

int random_latency(std::uint32_t seed) { return Dice(seed + 0x10000).size(400); }

}  // namespace cascore
