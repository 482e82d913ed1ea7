#include "tb/stimulus/limit_job.h"

#include <algorithm>
#include <cmath>

#include "sw/learn/learner.h"
#include "tb/stimulus/job_sizing.h"

namespace cascore {
namespace {

constexpr int kMostSlots = (1 << Chip::slot_bits()) - 1;
/// A source takes many cycles for each row, so only a short table gets one.
constexpr int kMostRowsOfASource = 600;

Shape shape_at_limit(const Chip& chip, Limit limit, int most_rows, Dice& dice) {
  Shape shape{dice.size(2), dice.size(2), 1 + dice.size(3), dice.whole(0, 1)};
  if (limit == Limit::kInputs || limit == Limit::kUnits) shape.inputs = chip.max_inputs;
  if (limit == Limit::kOutputs || limit == Limit::kUnits) shape.outputs = chip.max_outputs;
  if (limit == Limit::kNeurons || limit == Limit::kUnits) shape.validation_rows = 0;
  if (limit == Limit::kLaneDepth) shape = {std::min(chip.max_inputs, 31), 1, 2, 0};
  if (limit == Limit::kSweeps) shape = {dice.size(2), 1, 3, 0};
  if (limit == Limit::kRows) {
    const int rows = std::min(chip.max_rows, most_rows);
    const int validation_rows = dice.one_in(2) ? 0 : dice.size(rows - 1);
    shape = {1, 1, rows - validation_rows, validation_rows};
  }
  return shape;
}

/// Gives the job the sources that reach a limit.
void add_sources_at_limit(TestJob& job, const Chip& chip, Limit limit, Dice& dice) {
  Parameters& parameters = job.parameters;
  if (limit == Limit::kSources) {
    while (parameters.sources.count < std::min(Chip::max_sources(), chip.max_pool - 1)) {
      job.add_source({dice.size(2), dice.size(2), 1}, dice, chip);
    }
    parameters.max_hidden = 2;
  } else if (limit == Limit::kCopies) {
    job.add_source({2, 2, 1}, dice, chip);
    parameters.sources.copies = chip.max_pool - 1;
  } else if (limit == Limit::kSlots) {
    const int inputs = dice.size(8);
    const int outputs = dice.size(4);
    job.add_source({inputs, outputs, kMostSlots - 1 - inputs - outputs, 0, 0.25}, dice, chip);
    // This one lies far into the image.
    if (chip.max_pool > 2) job.add_source({}, dice, chip);
    parameters.shape.train_rows = 2;
    job.train = {job.train.inputs.topRows(2), job.train.targets.topRows(2)};
  } else if (limit == Limit::kSourceOutputs) {
    // A second recruit sees them.
    parameters.max_hidden = dice.whole(1, 2);
    const int units = parameters.shape.first_units();
    const int room = std::min({chip.max_units() - units, kMostSlots - 3,
                               (chip.lane_depth - 1 - units) / (parameters.shape.outputs + 1)});
    job.add_source({1, std::max(room / parameters.max_hidden, 1), 1}, dice, chip);
  } else {
    const int units = parameters.shape.first_units();
    const int inputs = (chip.lane_depth - 2) / units;
    job.add_source({inputs, chip.lane_depth - 1 - units * inputs, 1}, dice, chip);
  }
}

/// Makes one count of the schedule run through so much of its register's range.
void lengthen(Parameters& parameters, const Chip& chip, Limit limit, double share, Dice& dice) {
  const auto count = [&](Reg reg) {
    return static_cast<int>(std::ceil(share * register_max(chip, reg)));
  };
  if (limit == Limit::kSweeps) parameters.sweeps = count(Reg::kSweeps);
  if (limit == Limit::kWindow) parameters.window = count(Reg::kWindow);
  if (limit == Limit::kWindows) {
    parameters.max_hidden = dice.whole(0, 1);
    parameters.window = 2;
    Descent& descent = parameters.max_hidden == 0 ? parameters.output : parameters.candidate;
    descent.progress_shift = register_max(chip, Reg::kOutputProgress);
    descent.max_windows = count(Reg::kOutputWindows);
  }
}

TestJob draw_job(const Chip& chip, Limit limit, int most_rows, double share, Dice& dice) {
  const Shape shape = shape_at_limit(chip, limit, most_rows, dice);
  const bool on_rails = limit == Limit::kRows || dice.one_in(2);
  TestJob job = short_job(shape, on_rails ? Targets::kRails : Targets::kNoisy, dice.word());
  Parameters& parameters = job.parameters;
  clamp_to_chip(parameters, chip);
  parameters.sweeps = parameters.window = parameters.pool = parameters.max_hidden = 1;
  // Only a recruit that lowers the error is in the best net, which is the one that streams.
  const bool needs_recruits =
      limit >= Limit::kSources || limit == Limit::kNeurons || limit == Limit::kUnits;
  parameters.output.max_windows = needs_recruits ? 3 : 0;
  parameters.correlate = dice.one_in(2);

  lengthen(parameters, chip, limit, share, dice);
  if (limit == Limit::kPool) parameters.pool = chip.max_pool;
  if (limit == Limit::kRows && dice.one_in(2)) job.train.inputs.setConstant(-8);
  if (limit >= Limit::kSources) add_sources_at_limit(job, chip, limit, dice);
  if (limit == Limit::kNeurons || limit == Limit::kUnits) {
    parameters.max_hidden = chip.max_neurons;
    parameters.layer_width = dice.size(1, chip.max_neurons);
  }
  if (limit == Limit::kRows && most_rows <= kMostRowsOfASource && chip.kbcc != 0 &&
      chip.max_pool > 1) {
    job.add_source({}, dice, chip);
  }
  if (chip.streams != 0) job.add_stream(2, Targets::kNoisy, dice);
  return job;
}

/// Some limits are reached only if learning takes the job there.
bool reaches(const TestJob& job, const Chip& chip, Limit limit) {
  const auto learned = [&] { return learn(job.job(chip), formats_of(chip)); };
  const auto recruits_from = [&](int least_source) {
    return std::ranges::any_of(learned().recruits, [&](const Recruit& recruit) {
      return recruit.candidate.source >= least_source;
    });
  };
  switch (limit) {
    case Limit::kWindows:
      return learned().epochs >
             job.parameters.window *
                 std::max(job.parameters.output.max_windows, job.parameters.candidate.max_windows);
    case Limit::kSources:
      return recruits_from(job.parameters.sources.count / 2 + 1);
    case Limit::kSourceOutputs:
      return recruits_from(1);
    default:
      return true;
  }
}

std::optional<TestJob> find_job(const Chip& chip, Limit limit, std::uint32_t seed, int most_rows,
                                double share) {
  constexpr int kAttempts = 30;
  if (limit >= Limit::kSources && chip.kbcc == 0) return std::nullopt;
  Dice dice(seed);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    TestJob job = draw_job(chip, limit, most_rows, share, dice);
    if (!fits(job, chip) || !reaches(job, chip, limit)) continue;
    // The reference does the long climb to the last neuron.
    if (limit == Limit::kUnits && chip.streams != 0) job.resume_after(chip.max_neurons - 1, chip);
    if (limit == Limit::kNeurons && chip.streams != 0 && dice.one_in(2)) {
      const int resumed = dice.whole(1, chip.max_neurons);
      job.resume_after(resumed, chip);
      job.parameters.pause_at = dice.whole(resumed, chip.max_neurons);
    }
    return job;
  }
  return std::nullopt;
}

}  // namespace

std::optional<TestJob> job_at_limit(const Chip& chip, Limit limit, std::uint32_t seed,
                                    int most_rows) {
  return find_job(chip, limit, seed, most_rows, 1);
}

std::optional<TestJob> job_short_of_limit(const Chip& chip, Limit limit, std::uint32_t seed,
                                          int most_rows) {
  Dice dice(~seed);
  Chip smaller = chip;
  for (int* capacity : {&smaller.max_inputs, &smaller.max_outputs, &smaller.max_neurons,
                        &smaller.max_pool, &most_rows}) {
    *capacity = dice.whole(std::min(*capacity, 2), *capacity);
  }
  if (dice.one_in(2)) most_rows = std::min(most_rows, dice.whole(2, kMostRowsOfASource));
  smaller.lane_depth = dice.whole(smaller.max_units() + smaller.max_outputs + 1, chip.lane_depth);
  return find_job(smaller, limit, seed, most_rows, 1 - dice.real(0, 1));
}

}  // namespace cascore
