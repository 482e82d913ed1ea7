#include "sw/run/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sw/base/input_error.h"
#include "sw/learn/pass.h"
#include "sw/learn/random_stream.h"
#include "sw/run/capacity.h"
#include "sw/run/defaults.h"
#include "sw/run/whole_net_defaults.h"

namespace cascore {
namespace {

/// Targets span -1 to 1.
constexpr double kTargetSpan = 2;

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

Parameters to_parameters(const Settings& settings, const Encoding& encoding, const Job& job,
                         std::uint64_t seed) {
  const Shape shape{.inputs = static_cast<int>(encoding.input_count()),
                    .outputs = static_cast<int>(encoding.output_count()),
                    .train_rows = static_cast<int>(job.train.rows()),
                    .validation_rows = static_cast<int>(job.validation.rows())};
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
      .target_error =
          scaled_target_error(settings, encoding) * (settings.descends_whole_net() ? 1 : to_mean),
      .patience = settings.patience};
}

void add_recipe(Parameters& parameters, const Settings& settings, int sources) {
  parameters.correlate = settings.algo != Algorithm::kCbp;
  if (sources > 0) parameters.sources = {sources, settings.copies, settings.source_step};
  if (settings.streams) {
    parameters.stages = Stages::kGrowThenStream;
    parameters.streaming = streaming_for(settings.stream_step, settings.stream_decay);
  }
  if (settings.recipe != Recipe::kPublished) return;
  if (settings.streams) throw InputError("--stream needs recipe=chip");
  parameters.unit = settings.unit;
  parameters.published = {
      .output = {settings.output_epsilon, settings.output_decay, settings.output_change,
                 settings.output_patience, settings.output_epochs},
      .candidate = {settings.candidate_epsilon, settings.input_decay, settings.candidate_change,
                    settings.candidate_patience, settings.candidate_epochs},
      .source_epsilon = settings.source_epsilon};
  parameters.siblings = settings.siblings;
}

/// The encoding already clamps inputs to the range of the named chips, and says so.
void note_clipped_inputs(const Job& job, const Chip& chip, Notes& notes) {
  const auto limit = static_cast<float>(-formats_of(chip).value.lowest());
  const auto clipped = (job.train.inputs.array().abs() > limit).count() +
                       (job.validation.inputs.array().abs() > limit).count();
  if (clipped == 0) return;
  notes.push_back(fmt::format("scaled inputs beyond this chip's range of {}, and so clipped: {}",
                              limit, clipped));
}

/// Rounds down, so that a net that meets the register also meets the user's criterion.
double representable_target(double target, const Chip& chip) {
  const Format mean = Formats::mean();
  if (target > 0 && target < mean.lsb()) {
    throw InputError(fmt::format(
        "--target-error is finer than chip `{}` can measure; multiply it by {:.3g} or more, or use "
        "--engine float",
        chip.name, std::ceil(std::sqrt(mean.lsb() / target) * 10) / 10));
  }
  return mean.saturate(std::floor(target * mean.scale()) * mean.lsb());
}

void require_room(int resumed_neurons, const Settings& settings) {
  if (resumed_neurons <= settings.max_hidden) return;
  throw InputError(
      fmt::format("the checkpoint has {} neurons already; raise --max-hidden", resumed_neurons));
}

/// Of the chip, only its formats and its limits on the net bind whole-net descent.
void plan_whole_net(Job& job, Settings& settings, const Choices& choices, const Prepared& prepared,
                    std::uint64_t seed, Notes& notes) {
  const Shape shape = to_parameters(settings, prepared.encoding, job, seed).shape;
  set_whole_net_defaults(settings, prepared.encoding.task, shape);
  settings = choices.applied_to(settings);
  const int pause_at = job.parameters.pause_at;
  job.parameters = to_parameters(settings, prepared.encoding, job, seed);
  job.parameters.pause_at = pause_at;
  job.parameters.unit = settings.unit;
  job.parameters.whole_net = whole_net_recipe(settings, shape);
  if (job.start != nullptr) {
    job.start->apply_to(job.parameters);
    const Layers& layers = job.start->descent->layers;
    require_room(hidden_neurons(layers), settings);
    if (layers.size() > 1 && layers.front().function != settings.unit) {
      throw InputError("a run cannot change its unit; resume it without that setting");
    }
  }
  if (settings.engine == Engine::kFloat) return check_float_capacity(job.parameters);
  check_net_capacity(shape, settings.max_hidden, settings.chip);
  note_clipped_inputs(job, settings.chip, notes);
  job.parameters.target_error = representable_target(job.parameters.target_error, settings.chip);
  round_to_registers(job, settings.chip);
}

}  // namespace

Streaming streaming_for(double step, double decay) {
  constexpr double kLargestStep = 0x1p-4;
  return {shift_of(step / kLargestStep), decay * step / kLargestStep};
}

void plan_run(Job& job, Settings& settings, const Choices& choices, const Prepared& prepared,
              std::uint64_t seed, Notes& notes) {
  if (settings.descends_whole_net())
    return plan_whole_net(job, settings, choices, prepared, seed, notes);
  const auto plan = [&] {
    const int pause_at = job.parameters.pause_at;
    job.parameters = to_parameters(settings, prepared.encoding, job, seed);
    job.parameters.pause_at = pause_at;
    add_recipe(job.parameters, settings, static_cast<int>(job.sources.size()));
    if (job.start != nullptr) job.start->apply_to(job.parameters);
    if (settings.engine != Engine::kFloat) check_capacity(job, settings.chip, notes);
  };
  if (settings.streams && settings.stream_step == 0) {
    settings.stream_step =
        default_stream_step(static_cast<int>(prepared.encoding.input_count()), settings.max_hidden);
  }
  plan();
  require_room(job.parameters.resume.hidden, settings);
  if (settings.engine == Engine::kFloat) return check_float_capacity(job.parameters);

  const Chip& chip = settings.chip;
  if (const int fitting = neurons_that_fit(job, chip); fitting < settings.max_hidden) {
    const std::string room = fmt::format(
        "with these rows, the memory of chip `{}` holds {} neurons", chip.name, fitting);
    if (choices.has("max_hidden")) {
      throw InputError(fmt::format("{}; lower --max-hidden, or {}", room, larger_engine(chip)));
    }
    notes.push_back(room);
    settings.max_hidden = fitting;
    plan();
  }
  note_clipped_inputs(job, chip, notes);
  job.parameters.target_error = representable_target(job.parameters.target_error, chip);
  round_to_registers(job, chip);
}

}  // namespace cascore
