#include "sw/run/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sw/base/input_error.h"
#include "sw/chip/program.h"
#include "sw/learn/pass.h"
#include "sw/learn/random_stream.h"

namespace cascore {
namespace {

/// Targets span -1 to 1.
constexpr double kTargetSpan = 2;
/// The normal equations grow with the square of the inputs, and their solution with the cube.
constexpr int kMaxFloatInputs = 4096;

int shift_of(double power_of_two) {
  return static_cast<int>(std::lround(-std::log2(power_of_two)));
}

/// The criterion as a mean squared error over all outputs. Targets of different spreads share one
/// sum, so the widest counts: the RMSE in the user's units is then no larger than was asked.
double scaled_target_error(const Settings& settings, const Encoding& encoding) {
  double spread = encoding.task == Task::kClassify ? 1 : 0;
  if (encoding.task == Task::kRegress) {
    for (const TargetColumn& target : encoding.targets)
      spread = std::max(spread, target.map.spread);
  }
  return std::pow(settings.target_error / spread, 2) * static_cast<double>(encoding.output_count());
}

Parameters to_parameters(const Settings& settings, const Prepared& prepared, std::uint64_t seed) {
  const Encoding& encoding = prepared.encoding;
  const bool validates = settings.goal == Goal::kGeneralize;
  const Shape shape{
      .inputs = static_cast<int>(encoding.input_count()),
      .outputs = static_cast<int>(encoding.output_count()),
      .train_rows = static_cast<int>(prepared.training.samples.rows()),
      .validation_rows = validates ? static_cast<int>(prepared.validation.samples.rows()) : 0};
  const double to_mean = mean_of_one(shape.train_rows);
  const int reach = std::max(settings.max_hidden, 1);
  return {
      .shape = shape,
      .hinge = encoding.task == Task::kClassify,
      .ridge = settings.ridge * to_mean,
      .sweeps = settings.sweeps,
      .window = settings.window,
      .output = {settings.output_step, shift_of(settings.output_progress), settings.output_windows},
      .candidate = {settings.candidate_step, shift_of(settings.candidate_progress),
                    settings.candidate_windows},
      .output_decay = settings.output_decay * to_mean,
      .input_decay = settings.input_decay * to_mean,
      .pool = settings.pool,
      .max_hidden = settings.max_hidden,
      .layer_width = std::min(settings.layer_width, reach),
      .start_shift = shift_of(settings.start_range / 4),
      .random_state = random_state_for(seed),
      .score_threshold = settings.score_threshold * kTargetSpan,
      .target_error = scaled_target_error(settings, encoding) * to_mean,
      .patience = settings.patience};
}

std::string larger_engine(const Chip& chip) {
  return chip.max_rows < kBaseChip.max_rows ? "use --chip base" : "use --engine float";
}

void check_limits(const Parameters& parameters, const Chip& chip) {
  const auto check = [&](int wanted, int limit, std::string_view what, std::string_view remedy) {
    if (wanted <= limit) return;
    throw InputError(fmt::format("this needs {} {}, and chip `{}` holds {}; {}, or {}", wanted,
                                 what, chip.name, limit, remedy, larger_engine(chip)));
  };
  const Shape& shape = parameters.shape;
  check(shape.inputs, chip.max_inputs, "inputs (each category of a column is one)",
        "leave columns out with --ignore");
  check(shape.outputs, chip.max_outputs, "outputs (each class is one)",
        "check --target, use --task regress if the target is a quantity");
  check(shape.rows(), chip.max_rows, "rows", "give it fewer");
  check(parameters.pool, chip.max_pool, "candidates", "lower --pool");
  check(parameters.max_hidden, chip.max_hidden, "neurons", "lower --max-hidden");
  check(parameters.patience, chip.max_hidden, "neurons of patience", "lower patience");
}

std::int64_t region_bytes(const Parameters& parameters) {
  return Layout::packed(parameters).pages(parameters.shape) * kPageBytes;
}

/// The most neurons, up to those asked for, that the chip's memory can hold.
int neurons_that_fit(Parameters parameters, const Chip& chip) {
  const std::int64_t limit = addressable_words(chip) * std::int64_t{sizeof(Word)};
  while (region_bytes(parameters) > limit) {
    if (parameters.max_hidden == 0) {
      throw InputError(fmt::format(
          "this needs {} bytes of memory before any neuron is added, and chip `{}` can address {}; "
          "give it fewer rows or columns, or {}",
          region_bytes(parameters), chip.name, limit, larger_engine(chip)));
    }
    --parameters.max_hidden;
  }
  return parameters.max_hidden;
}

/// Rounds down, so that a net that meets the register also meets the user's criterion.
double representable_target(double target, const Chip& chip) {
  const Format mean = formats_of(chip).mean();
  if (target > 0 && target < mean.lsb()) {
    throw InputError(fmt::format(
        "--target-error is finer than chip `{}` can measure; multiply it by {:.3g} or more, or use "
        "--engine float",
        chip.name, std::ceil(std::sqrt(mean.lsb() / target) * 10) / 10));
  }
  return mean.saturate(std::floor(target * mean.scale()) * mean.lsb());
}

}  // namespace

Parameters plan_run(Settings& settings, bool max_hidden_is_default, const Prepared& prepared,
                    std::uint64_t seed, Notes& notes) {
  Parameters parameters = to_parameters(settings, prepared, seed);
  if (settings.engine == Engine::kFloat) {
    if (parameters.shape.inputs <= kMaxFloatInputs) return parameters;
    throw InputError(fmt::format(
        "this needs {} inputs (each category of a column is one), and cascore takes {}; leave "
        "columns out with --ignore",
        parameters.shape.inputs, kMaxFloatInputs));
  }

  const Chip& chip = settings.chip;
  check_limits(parameters, chip);
  if (const int fitting = neurons_that_fit(parameters, chip); fitting < settings.max_hidden) {
    const std::string room = fmt::format(
        "with these rows, the memory of chip `{}` holds {} neurons", chip.name, fitting);
    if (!max_hidden_is_default) {
      throw InputError(fmt::format("{}; lower --max-hidden, or {}", room, larger_engine(chip)));
    }
    notes.push_back(room);
    settings.max_hidden = fitting;
    parameters = to_parameters(settings, prepared, seed);
  }
  parameters.target_error = representable_target(parameters.target_error, chip);

  const RegisterValues values = encode(Program::at_page(0, parameters), chip);
  if (const auto refused = first_out_of_range(values, chip)) {
    throw InputError(fmt::format("these settings put {} into register {}, which holds {} to {}",
                                 values[refused->reg], refused->name, refused->min, refused->max));
  }
  return quantise(parameters, chip);
}

}  // namespace cascore
