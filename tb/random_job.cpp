#include "tb/random_job.h"

#include <algorithm>
#include <cmath>

#include "sw/chip/source_image.h"
#include "tb/timeline.h"

namespace cascore {
namespace {

constexpr int kMostSlots = (1 << Chip::slot_bits()) - 1;

bool fits(const TestJob& test, const Chip& chip) {
  const Pool pool = test.job(chip).pool();
  const Program program = Program::at_page(0, test.parameters, packed_layout(pool));
  return lane_entries(pool) <= chip.lane_depth && pool.max_units() <= chip.max_units() &&
         TableMap(test.parameters).pool_size <= chip.max_pool &&
         test.parameters.shape.rows() <= chip.max_rows &&
         program.region_pages * kPageWords <= addressable_words(chip) &&
         !first_out_of_range(encode(program, chip), chip);
}

/// Draws values for a chip's settings, from the whole range of each register.
class Settings {
 public:
  Settings(const Chip& chip, Dice& dice) : chip_(chip), dice_(dice) {}

  void draw(Parameters& parameters) {
    parameters.hinge = dice_.one_in(2);
    parameters.correlate = dice_.one_in(3);
    parameters.ridge = real(Reg::kRidge);
    parameters.sweeps = dice_.size(6, most(Reg::kSweeps));
    parameters.window = dice_.size(3, most(Reg::kWindow));
    parameters.output = descent(Reg::kOutputStep, Reg::kOutputWindows);
    if (dice_.one_in(4)) parameters.output.max_windows = 0;
    parameters.candidate = descent(Reg::kCandidateStep, Reg::kCandidateWindows);
    parameters.output_decay = real_or_zero(Reg::kOutputDecay);
    parameters.input_decay = real_or_zero(Reg::kInputDecay);
    parameters.pool = dice_.size(std::min(chip_.max_pool, 36));
    parameters.max_hidden = dice_.one_in(12) ? 0 : 1 + dice_.size(4, chip_.max_neurons - 1);
    parameters.layer_width = dice_.size(3, most(Reg::kLayerWidth));
    parameters.start_shift = dice_.whole(0, most(Reg::kStartShift));
    parameters.score_threshold = dice_.one_in(5) ? dice_.real(0, 1) : 0;
    parameters.target_error = dice_.one_in(5) ? dice_.real(0, 0.3) : 0;
    parameters.patience = dice_.size(4, most(Reg::kPatience));
  }

  double real(Reg reg) {
    const int code = dice_.one_in(8) ? most(reg) : dice_.size(most(reg));
    return std::ldexp(code, -register_info(chip_, reg).fraction);
  }
  double real_or_zero(Reg reg) { return dice_.one_in(2) ? 0 : real(reg); }
  [[nodiscard]] int most(Reg reg) const { return static_cast<int>(register_info(chip_, reg).max); }

 private:
  Descent descent(Reg step, Reg windows) {
    // With a shift of zero, a pool's first gain lies exactly on the threshold of progress.
    return {real(step), dice_.one_in(6) ? 0 : dice_.whole(0, most(Reg::kOutputProgress)),
            dice_.size(3, most(windows))};
  }

  const Chip& chip_;
  Dice& dice_;
};

/// Gives the normal equations no single solution, or the net nothing to learn.
void make_degenerate(Samples& rows, Dice& dice) {
  const float rail = dice.one_in(2) ? 8 : -8;
  switch (dice.whole(0, 4)) {
    case 0:
      rows.inputs.col(0).setConstant(static_cast<float>(dice.real(-1, 1)));
      break;
    case 1:
      rows.inputs = rows.inputs.col(0).replicate(1, rows.inputs.cols()).eval();
      break;
    case 2:
      rows.inputs.setZero();
      break;
    case 3:
      rows.targets.setZero();
      break;
    default:
      rows.inputs.setConstant(rail);
      rows.targets.setConstant(dice.one_in(2) ? rail : -rail);
  }
}

void draw_sources(TestJob& job, const Chip& chip, Dice& dice) {
  for (int count = dice.size(3); count > 0; --count) {
    job.add_source({dice.size(5, 20), dice.size(4, 12), dice.size(5, 40) - 1, dice.size(3) - 1,
                    dice.one_in(5) ? 32 : dice.real(0.2, 2)},
                   dice, chip);
  }
  Parameters& parameters = job.parameters;
  parameters.pool = dice.size(3, chip.max_pool);
  parameters.sources.copies = dice.size(dice.one_in(4) ? 2 * chip.lanes + 1 : 3);
  parameters.sources.first_step = dice.one_in(8) ? 0 : Settings(chip, dice).real(Reg::kSourceStep);
  if (dice.one_in(4)) {
    parameters.sources.unit_limit = parameters.shape.first_units() + dice.size(6, chip.max_units());
  }
}

TestJob draw_growth(const Chip& chip, Targets targets, Dice& dice) {
  const auto up_to = [&](int usual, int most) { return dice.size(std::min(usual, most), most); };
  const Shape shape{.inputs = up_to(24, chip.max_inputs),
                    .outputs = up_to(12, chip.max_outputs),
                    .train_rows = dice.size(60, 1000),
                    .validation_rows = dice.one_in(3) ? 0 : dice.size(20, 1000)};
  TestJob job = short_job(shape, targets, dice.word());
  Settings(chip, dice).draw(job.parameters);
  if (dice.one_in(8)) make_degenerate(job.train, dice);
  // Faint inputs give the solver small diagonals, and call for weights beyond their range.
  if (dice.one_in(6)) job.train.inputs *= std::ldexp(1.0F, -dice.whole(4, 10));
  if (chip.kbcc != 0 && dice.one_in(2)) draw_sources(job, chip, dice);
  return job;
}

void draw_stages(TestJob& job, const Chip& chip, Targets targets, Dice& dice) {
  Parameters& parameters = job.parameters;
  const int neurons = parameters.max_hidden;
  const bool resumes = neurons > 0 && dice.one_in(2) && job.resume_after(dice.size(neurons), chip);
  if (resumes && dice.one_in(2)) parameters.resume.epochs = dice.size(2'000'000'000);
  if (neurons > 0 && dice.one_in(8)) parameters.pause_at = dice.size(neurons);
  if (dice.one_in(2)) return;
  Settings settings(chip, dice);
  job.add_stream(dice.size(16) - 1, dice.one_in(6) ? Targets::kRails : targets, dice);
  parameters.streaming = {dice.size(settings.most(Reg::kStreamShift) + 1) - 1,
                          settings.real_or_zero(Reg::kStreamDecay)};
  if (resumes && dice.one_in(2)) parameters.stages = Stages::kStream;
}

Shape shape_at_limit(const Chip& chip, Limit limit, int most_rows, Dice& dice) {
  Shape shape{dice.size(2), dice.size(2), 1 + dice.size(3), dice.whole(0, 1)};
  if (limit == Limit::kInputs || limit == Limit::kUnits) shape.inputs = chip.max_inputs;
  if (limit == Limit::kOutputs || limit == Limit::kUnits) shape.outputs = chip.max_outputs;
  if (limit == Limit::kNeurons || limit == Limit::kUnits) shape.validation_rows = 0;
  if (limit == Limit::kLaneDepth) shape = {std::min(chip.max_inputs, 31), 1, 2, 0};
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
    parameters.shape.train_rows = 2;
    job.train = {job.train.inputs.topRows(2), job.train.targets.topRows(2)};
  } else {
    const int units = parameters.shape.first_units();
    const int inputs = (chip.lane_depth - 2) / units;
    job.add_source({inputs, chip.lane_depth - 1 - units * inputs, 1}, dice, chip);
  }
}

}  // namespace

int lane_entries(const Pool& pool) {
  const int outputs = pool.parameters().shape.outputs;
  const int fan_in = pool.max_units() - pool.widest();
  int weights = fan_in + outputs;
  for (const SourceProgram& source : pool.sources()) {
    weights = std::max(weights, fan_in * source.inputs + source.outputs * outputs);
  }
  return weights + 1;
}

TestJob random_job(const Chip& chip, std::uint32_t seed, std::int64_t cycles, int latency) {
  Dice dice(~seed);
  const auto too_late = [&](const TimedPass& timed) { return timed.cycle + timed.cycles > cycles; };
  for (;;) {
    const auto targets = static_cast<Targets>(dice.whole(0, 3));
    TestJob job = draw_growth(chip, targets, dice);
    if (!fits(job, chip) || look_ahead(job.on(chip, latency), too_late).found) continue;
    if (chip.streams != 0) draw_stages(job, chip, targets, dice);
    return job;
  }
}

int random_latency(std::uint32_t seed) { return Dice(seed + 0x10000).size(40, kMaxLatency); }

std::optional<TestJob> job_at_limit(const Chip& chip, Limit limit, std::uint32_t seed,
                                    int most_rows) {
  if (limit >= Limit::kSources && chip.kbcc == 0) return std::nullopt;
  Dice dice(seed);
  const Shape shape = shape_at_limit(chip, limit, most_rows, dice);
  const bool on_rails = limit == Limit::kRows || dice.one_in(2);
  TestJob job = short_job(shape, on_rails ? Targets::kRails : Targets::kNoisy, seed);
  Parameters& parameters = job.parameters;
  suit(parameters, chip);
  parameters.sweeps = parameters.window = parameters.pool = parameters.max_hidden = 1;
  parameters.output.max_windows = 0;
  parameters.correlate = dice.one_in(2);

  if (limit == Limit::kPool) parameters.pool = chip.max_pool;
  if (limit == Limit::kRows && dice.one_in(2)) job.train.inputs.setConstant(-8);
  if (limit >= Limit::kSources) add_sources_at_limit(job, chip, limit, dice);
  if (limit == Limit::kNeurons || limit == Limit::kUnits) {
    parameters.max_hidden = chip.max_neurons;
    parameters.layer_width = dice.size(1, chip.max_neurons);
  }
  if (!fits(job, chip)) return std::nullopt;
  // The reference does the long climb to the last neuron.
  if (limit == Limit::kUnits && chip.streams != 0) job.resume_after(chip.max_neurons - 1, chip);
  return job;
}

void suit(Parameters& parameters, const Chip& chip) {
  raise_steps(parameters, chip);
  parameters.patience = std::min(parameters.patience, chip.max_neurons);
}

}  // namespace cascore
