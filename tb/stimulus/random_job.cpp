#include "tb/stimulus/random_job.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sw/learn/learner.h"
#include "tb/stimulus/job_sizing.h"
#include "tb/timeline.h"

namespace cascore {
namespace {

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

  Streaming streaming() {
    return {dice_.size(most(Reg::kStreamShift) + 1) - 1, real_or_zero(Reg::kStreamDecay)};
  }

  double real(Reg reg) {
    const int code = dice_.one_in(8) ? most(reg) : dice_.size(most(reg));
    return std::ldexp(code, -register_info(chip_, reg).fraction);
  }
  double real_or_zero(Reg reg) { return dice_.one_in(2) ? 0 : real(reg); }
  [[nodiscard]] int most(Reg reg) const { return register_max(chip_, reg); }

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
                    dice.one_in(5) ? 32 : dice.real(0.2, 2),
                    dice.one_in(3) ? Function::kRelu : Function::kTanh},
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
  job.add_stream(dice.size(16) - 1, dice.one_in(6) ? Targets::kRails : targets, dice);
  parameters.streaming = Settings(chip, dice).streaming();
  if (resumes && dice.one_in(2)) parameters.stages = Stages::kStream;
}

/// Sets a threshold to the least value that ends the run, or just below that, so that its last bit
/// decides.
void aim_threshold(TestJob& job, const Chip& chip, Dice& dice) {
  const bool by_score = dice.one_in(2);
  const RegisterInfo info =
      register_info(chip, by_score ? Reg::kScoreThreshold : Reg::kTargetError);
  double& threshold = by_score ? job.parameters.score_threshold : job.parameters.target_error;
  const auto set = [&](std::int64_t code) { threshold = std::ldexp(code, -info.fraction); };
  const auto is_missed = [&](std::int64_t code) {
    set(code);
    return learn(job.job(chip), formats_of(chip)).stop !=
           (by_score ? Stop::kScoreThreshold : Stop::kTargetError);
  };
  std::int64_t missed = 0;
  for (auto bit = std::bit_floor<std::uint64_t>(info.max); bit > 0; bit /= 2) {
    if (is_missed(missed + bit)) missed += bit;
  }
  set(std::min(missed + dice.whole(0, 1), info.max));
}

/// Settings that the job has no use for must make no difference.
void fill_unused_settings(TestJob& job, const Chip& chip, Dice& dice) {
  Parameters& parameters = job.parameters;
  Settings settings(chip, dice);
  if (chip.kbcc != 0 && job.sources.empty()) {
    parameters.sources.copies = dice.whole(1, chip.max_pool);
    parameters.sources.first_step = settings.real(Reg::kSourceStep);
  }
  if (chip.streams == 0) return;
  if (parameters.stages == Stages::kGrow) parameters.streaming = settings.streaming();
  if (!job.start) parameters.resume.best_error = settings.real(Reg::kResumeBestError);
}

}  // namespace

TestJob random_job(const Chip& chip, std::uint32_t seed, std::int64_t cycles, int latency) {
  Dice dice(~seed);
  const auto too_late = [&](const TimedPass& timed) { return timed.cycle + timed.cycles > cycles; };
  for (;;) {
    const auto targets = static_cast<Targets>(dice.whole(0, 3));
    TestJob job = draw_growth(chip, targets, dice);
    const bool aims = dice.one_in(6);
    if (aims) job.parameters.score_threshold = job.parameters.target_error = 0;
    if (!fits(job, chip) || look_ahead(job.on(chip, latency), too_late).found) continue;
    if (aims) aim_threshold(job, chip, dice);
    if (chip.streams != 0) draw_stages(job, chip, targets, dice);
    if (dice.one_in(2)) fill_unused_settings(job, chip, dice);
    if (dice.one_in(3)) leave_gaps(job, chip, dice);
    return job;
  }
}

int random_latency(std::uint32_t seed) { return Dice(seed + 0x10000).size(40, kMaxLatency); }

}  // namespace cascore
