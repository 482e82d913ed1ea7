#include "tb/stimulus/test_job.h"

#include <fmt/core.h>

#include <cmath>

#include "sw/learn/learner.h"

namespace cascore {
namespace {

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

/// One weight in five is zero, which leaves gaps in a source's program.
Eigen::MatrixXd random_weights(int rows, int columns, double largest, const Format& format,
                               Dice& dice) {
  Eigen::MatrixXd weights(rows, columns);
  for (double& weight : weights.reshaped()) {
    weight = dice.one_in(5) ? 0 : format.nearest(dice.real(-largest, largest));
  }
  return weights;
}

std::shared_ptr<const Source> random_source(const SourceShape& shape, const Formats& formats,
                                            Dice& dice) {
  Network network{.inputs = shape.inputs, .formats = formats};
  int units = 1 + shape.inputs;
  const auto weights = [&](int columns) {
    return random_weights(units, columns, shape.largest_weight, formats.weight, dice);
  };
  for (int neuron = 0; neuron < shape.neurons; ++neuron, ++units) {
    network.hidden.push_back({weights(1), shape.function});
  }
  if (shape.nesting > 0) {
    const SourceShape inner{2, 2, 1, shape.nesting - 1, shape.largest_weight, shape.function};
    network.hidden.push_back(
        {weights(inner.inputs), Function::kTanh, random_source(inner, formats, dice)});
    units += inner.outputs;
  }
  network.outputs = weights(shape.outputs);
  network.output_function = dice.one_in(2) ? Function::kTanh : Function::kLinear;
  return std::make_shared<Source>(Source{"random", network});
}

std::vector<float> row_of(const RowMatrix& matrix, int row) {
  return {matrix.row(row).begin(), matrix.row(row).end()};
}

}  // namespace

bool ListedStream::next(Sample& sample) {
  if (played == samples.size()) return false;
  sample = samples[played++];
  return true;
}

void ListedStream::answer(std::span<const float> outputs) {
  answers.insert(answers.end(), outputs.begin(), outputs.end());
}

Job TestJob::job(const Chip& chip) const {
  stream.played = 0;
  stream.answers.clear();
  return {quantise(parameters, chip),
          train,
          validation,
          sources,
          start ? &*start : nullptr,
          parameters.stages != Stages::kGrow ? &stream : nullptr};
}

ChipJob TestJob::on(const Chip& chip, int latency) const {
  return {chip, job(chip), latency, layout};
}

std::string TestJob::describe() const {
  const Shape& shape = parameters.shape;
  const std::string learner =
      parameters.whole_net
          ? fmt::format("whole net of {}", parameters.unit == Function::kTanh ? "tanh" : "relu")
          : fmt::format("{} with a pool of {}", parameters.correlate ? "cc" : "cbp",
                        parameters.pool);
  std::string text = fmt::format("{}, {} inputs, {} outputs, {} + {} rows, at most {} neurons",
                                 learner, shape.inputs, shape.outputs, shape.train_rows,
                                 shape.validation_rows, parameters.max_hidden);
  if (!sources.empty()) {
    text += fmt::format(", {} x {} copies of sources", sources.size(), parameters.sources.copies);
  }
  if (layout) text += ", with gaps in memory";
  if (start) {
    text +=
        fmt::format(", resumed after neuron {}",
                    start->descent ? start->descent->standing.hidden : parameters.resume.hidden);
  }
  if (parameters.stages != Stages::kGrow) {
    text +=
        fmt::format(", {} streams {} samples",
                    parameters.stages == Stages::kStream ? "only" : "then", stream.samples.size());
  }
  return text;
}

void TestJob::add_source(const SourceShape& shape, Dice& dice, const Chip& chip) {
  const Formats formats = formats_of(chip);
  sources.push_back({random_source(shape, formats, dice),
                     random_weights(parameters.shape.first_units(), shape.inputs,
                                    shape.largest_weight, formats.weight, dice)});
  parameters.correlate = true;
  parameters.sources.count = static_cast<int>(sources.size());
  parameters.sources.first_step = parameters.candidate.first_step;
}

void TestJob::add_stream(int samples, Targets targets, Dice& dice) {
  const Samples rows = make_samples(parameters.shape, samples, targets, 2, dice);
  for (int row = 0; row < samples; ++row) {
    stream.samples.push_back(
        {row_of(rows.inputs, row), row_of(rows.targets, row), !dice.one_in(4)});
  }
  parameters.stages = Stages::kGrowThenStream;
}

void TestJob::resume(const Snapshot& snapshot) {
  start = snapshot;
  snapshot.apply_to(parameters);
}

bool TestJob::resume_after(int neurons, const Chip& chip) {
  Job first = job(chip);
  first.parameters.pause_at = neurons;
  const std::optional<Snapshot> snapshot = learn(first, formats_of(chip)).snapshot;
  if (snapshot) resume(*snapshot);
  return snapshot.has_value();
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

}  // namespace cascore
