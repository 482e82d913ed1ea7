#include "tb/stimulus/random_net_job.h"

#include <algorithm>
#include <cmath>

#include "sw/chip/net_timing.h"
#include "sw/learn/learner.h"
#include "sw/learn/whole_net/net_learner.h"
#include "tb/stimulus/job_sizing.h"

namespace cascore {
namespace {

/// Mostly up to `usual`, and now and then the limit itself.
int up_to(int usual, int most, Dice& dice) {
  return dice.one_in(24) ? most : dice.size(std::min(usual, most), most);
}

double power_of_two(int least_shift, int most_shift, Dice& dice) {
  return std::ldexp(1, -dice.whole(least_shift, most_shift));
}

WholeNet draw_recipe(const Chip& chip, Dice& dice) {
  const auto some_of = [&](double usual, double most) {
    return dice.one_in(5) ? 0 : dice.one_in(8) ? most : dice.real(0, usual);
  };
  return {.step = power_of_two(2, dice.one_in(8) ? 15 : 7, dice),
          .round_epochs = dice.size(2, 9),
          .max_rounds = 1 + dice.size(8, 40),
          .first_neurons = dice.size(std::min(24, chip.max_neurons), chip.max_neurons),
          .progress = power_of_two(0, dice.one_in(4) ? 15 : 2, dice),
          .least_gain = power_of_two(0, dice.one_in(4) ? 15 : 6, dice),
          .input_range = some_of(1, 4),
          .neuron_range = some_of(1, 4),
          .input_noise = some_of(0.3, 1),
          .dropout = some_of(1, 4),
          .l1_decay = some_of(1, 64),
          .l2_decay = some_of(1, 64)};
}

TestJob draw_table(const Chip& chip, Targets targets, Dice& dice) {
  const Shape shape{.inputs = up_to(24, chip.max_inputs, dice),
                    .outputs = up_to(12, chip.max_outputs, dice),
                    .train_rows = dice.size(40, 200),
                    .validation_rows = dice.one_in(4) ? 0 : dice.size(40, 200)};
  TestJob job = short_job(shape, targets, dice.word());
  Parameters& parameters = job.parameters;
  if (dice.one_in(4)) parameters.hinge = !parameters.hinge;
  parameters.unit = dice.one_in(3) ? Function::kTanh : Function::kRelu;
  parameters.max_hidden = dice.one_in(12) ? 0 : up_to(48, chip.max_neurons, dice);
  parameters.patience = dice.size(3);
  parameters.score_threshold = dice.one_in(6) ? dice.real(0, 1) : 0;
  parameters.target_error = dice.one_in(6) ? dice.real(0, 0.3) : 0;
  parameters.whole_net = draw_recipe(chip, dice);
  return job;
}

/// Takes over after so many of the reference's pauses, if it has that many.
void resume_later(TestJob& job, const Chip& chip, int pauses) {
  for (; pauses > 0; --pauses) {
    Job piece = job.job(chip);
    piece.wants_pause = [] { return true; };
    const std::optional<Snapshot> snapshot = learn(piece, formats_of(chip)).snapshot;
    if (!snapshot) return;
    job.resume(*snapshot);
  }
}

/// Any layers, from a full cascade to a single one, and weights of any size.
DescentState draw_net(const Parameters& parameters, const Formats& formats, Dice& dice) {
  std::vector<int> ends;
  const int widest = dice.size(parameters.max_hidden);
  for (int end = 0; end < parameters.max_hidden; ends.push_back(end)) {
    end = std::min(end + dice.whole(1, std::max(widest, 1)), parameters.max_hidden);
  }
  DescentState state{.standing = {.hidden = parameters.max_hidden},
                     .layers = empty_net(parameters.shape, ends, parameters.unit),
                     .random_state = parameters.random_state};
  const double reach = dice.one_in(6) ? formats.weight.highest() : dice.real(0.05, 1);
  for (Layer& layer : state.layers) {
    for (double& weight : layer.weights.reshaped())
      weight = formats.master().floor(dice.real(-reach, reach));
  }
  // A review of the pace is near.
  Pace& pace = state.standing.pace;
  pace.guard = dice.whole(Pace::kLeastGuard, Pace::kMostGuard);
  pace.samples = DescentRecipe::kStreamPeriod - dice.size(24);
  pace.sizes = formats.value.floor(dice.real(0, 8));
  pace.echo = formats.value.floor(dice.real(-1, 1) * pace.sizes);
  return state;
}

void make_stream(TestJob& job, const Chip& chip, Targets targets, Dice& dice) {
  Parameters& parameters = job.parameters;
  Shape& shape = parameters.shape;
  shape = {shape.inputs, shape.outputs, 1, 0};
  job.train = job.validation = {};
  job.add_stream(dice.size(40, 400) - 1, targets, dice);
  for (Sample& sample : job.stream.samples) {
    if (!dice.one_in(24)) continue;
    const bool of_output = dice.one_in(2);
    const int change = dice.whole(-1, 1);
    sample.save = {change, of_output,
                   of_output ? dice.whole(0, shape.outputs - 1) : dice.whole(1, shape.inputs)};
  }
  parameters.stages = Stages::kStream;
  parameters.streaming = {dice.size(16) - 1, dice.one_in(3) ? 0 : power_of_two(3, 20, dice)};
  job.start.emplace().descent = draw_net(parameters, formats_of(chip), dice);
}

/// What the job would take if no error flowed back, and if it had all its rounds and neurons.
std::int64_t rough_cycles(const TestJob& job, const Chip& chip, int latency) {
  const Parameters& parameters = job.parameters;
  const Shape& shape = parameters.shape;
  const bool streams = parameters.stages == Stages::kStream;
  const SweepCosts sweep(
      chip, shape,
      streams ? layer_ends(job.start->descent->layers) : layer_ends(parameters.max_hidden));
  const std::int64_t row = sweep.forward_cycles() + shape.first_units() + shape.outputs;
  if (streams)
    return std::ssize(job.stream.samples) * (row + sweep.weights() / 8) + 4 * sweep.weights();
  const WholeNet& recipe = parameters.whole_net.value();
  const int epochs = (recipe.round_epochs + 1) * recipe.max_rounds + Standing::kHalvings;
  const std::int64_t units = shape.first_units();
  return epochs * (shape.rows() + 3) * std::max<std::int64_t>(row, latency) / 2 +
         4 * sweep.weights() + shape.outputs * units * (2 * units + 2 * shape.outputs + 35);
}

void leave_net_gaps(TestJob& job, const Chip& chip, Dice& dice) {
  Layout layout = Layout::packed(job.parameters);
  const int table_rows = layout.net_base / layout.table_stride;
  layout.table_stride =
      std::min(layout.table_stride + dice.size(9), register_max(chip, Reg::kTableStride));
  layout.row_stride = dice.whole(layout.row_stride, register_max(chip, Reg::kRowStride));
  layout.net_base = table_rows * layout.table_stride + dice.size(5000);
  layout.rows_base = layout.net_base + Layout::descent_words(job.parameters) + dice.size(5000);
  if (layout.pages(job.parameters.shape) * kPageWords <= addressable_words(chip))
    job.layout = layout;
}

}  // namespace

TestJob random_net_job(const Chip& chip, std::uint32_t seed, std::int64_t cycles, int latency) {
  Dice dice(~seed);
  const bool streams = dice.one_in(3);
  for (;;) {
    const auto targets = static_cast<Targets>(dice.whole(0, 3));
    TestJob job = draw_table(chip, targets, dice);
    if (streams) make_stream(job, chip, targets, dice);
    const Shape& shape = job.parameters.shape;
    if (shape.rows() > chip.max_rows || rough_cycles(job, chip, latency) > cycles ||
        Layout::packed(job.parameters).pages(shape) * kPageWords > addressable_words(chip)) {
      continue;
    }
    if (!streams && dice.one_in(4)) resume_later(job, chip, dice.size(12));
    if (!streams && dice.one_in(8))
      job.parameters.pause_at = dice.whole(0, job.parameters.max_hidden);
    if (dice.one_in(3)) leave_net_gaps(job, chip, dice);
    return job;
  }
}

}  // namespace cascore
