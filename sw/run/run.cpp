#include "sw/run/run.h"

#include <fmt/core.h>

#include <cmath>

#include "sw/base/input_error.h"
#include "sw/learn/fnv1a.h"
#include "sw/run/defaults.h"
#include "sw/run/interrupt.h"
#include "sw/run/plan.h"

namespace cascore {
namespace {

std::string rows_hash(const Job& job) {
  Fnv1a hash;
  for (const Samples* part : {&job.train, &job.validation}) {
    hash.add_matrix(part->inputs);
    hash.add_matrix(part->targets);
  }
  return fmt::format("{:016x}", hash.value());
}

void take_over(const Checkpoint& checkpoint, const Settings& settings, Job& job) {
  if (checkpoint.formats != settings.formats()) {
    throw InputError(
        checkpoint.formats
            ? "the checkpoint is in a chip's arithmetic; resume it on fixed, tlm or rtl"
            : "the checkpoint is in floating point; resume it with --engine float");
  }
  if (checkpoint.rows_hash != rows_hash(job) ||
      checkpoint.shape.inputs != job.train.inputs.cols() ||
      checkpoint.shape.outputs != job.train.targets.cols()) {
    throw InputError(
        "the checkpoint was learning other rows; give the same data, with the same options for its "
        "columns, and keep the goal, the scaling and the holdout");
  }
  job.sources = checkpoint.sources;
  job.start = &checkpoint.snapshot;
}

std::function<bool()> pause_or_abandon(const std::function<bool()>& wanted,
                                       const Settings& settings) {
  if (!wanted || settings.engine == Engine::kFloat || settings.chip.streams != 0) return wanted;
  return [wanted] { return wanted() ? throw Interrupted() : false; };
}

std::optional<double> error_on(const EncodedRows& part, const RunResult& result) {
  if (part.empty()) return std::nullopt;
  const Network& network = result.outcome->network;
  const RowMatrix outputs = result.settings.engine == Engine::kAnalog
                                ? evaluate_on_die(network, result.settings.die, part.samples.inputs)
                                : evaluate(network, part.samples.inputs);
  return result.encoding.error(outputs, part.answers);
}

/// Held-out rows can starve a small, intricate problem: see whether the net learned much at all.
void suggest_fit(const EncodedRows& training, RunResult& result) {
  if (result.settings.goal != Goal::kGeneralize || result.outcome->stop != Stop::kValidation)
    return;
  const RowMatrix constant =
      training.samples.targets.colwise().mean().replicate(training.samples.rows(), 1);
  if (result.settings.target_error > 0 ||
      result.errors.train > result.encoding.error(constant, training.answers).value_or(0) / 2) {
    result.notes.emplace_back(
        "validation stopped the growth while the training error was still high; if the rows are "
        "free of noise and each one matters, try --goal fit");
  }
}

}  // namespace

RunResult run(const Problem& problem, const RunRequest& request, std::uint64_t seed,
              const RunProgress& on_progress) {
  const Checkpoint* resume = request.resume;
  const Choices choices =
      resume != nullptr ? request.choices.over(resume->settings) : request.choices;
  const bool has_sources = resume != nullptr ? !resume->sources.empty() : !request.sources.empty();
  RunResult result;
  result.seed = resume != nullptr ? resume->seed : seed;
  Settings& settings = result.settings;
  settings = resolve_settings(choices, problem,
                              {request.default_goal, has_sources, request.stream.has_value()});
  if (!choices.has("die")) settings.die.seed = static_cast<std::int64_t>(result.seed);
  request.watch.check(settings);

  Prepared prepared =
      prepare(problem, {settings.holdout, settings.holdout_rows, settings.scaling}, result.seed);
  result.notes = prepared.notes;
  result.encoding = prepared.encoding;

  const Samples no_rows;
  Job job{.parameters = {.pause_at = request.pause_at},
          .train = prepared.training.samples,
          .validation = settings.goal == Goal::kGeneralize ? prepared.validation.samples : no_rows,
          .wants_pause = pause_or_abandon(request.wants_pause, settings)};
  if (resume != nullptr) {
    take_over(*resume, settings, job);
  } else {
    job.sources = offer_all(request.sources, result.encoding, settings.unit, settings.formats(),
                            result.notes);
  }
  std::optional<TableSamples> samples;
  if (request.stream) job.stream = &samples.emplace(*request.stream, result.encoding, nullptr);
  plan_run(job, settings, !choices.has("max_hidden"), prepared, result.seed, result.notes);
  result.parameters = job.parameters;

  const Shape& shape = job.parameters.shape;
  const double to_average = 1 / mean_of_one(shape.train_rows) / shape.outputs;
  const auto report = [&](const Progress& now) {
    if (on_progress) on_progress(now.hidden, now.epochs, std::sqrt(now.train_error * to_average));
  };
  run_engine(job, settings, request.watch, report, result);
  if (!result.outcome) return result;

  result.errors = {error_on(prepared.training, result), error_on(prepared.validation, result),
                   error_on(prepared.test, result)};
  suggest_fit(prepared.training, result);
  if (samples) result.stream = samples->score();
  if (const auto& snapshot = result.outcome->snapshot) {
    result.checkpoint = {result.seed, to_assignments(settings), rows_hash(job),
                         shape,       settings.formats(),       job.sources,
                         *snapshot};
  }
  if (result.record) result.rows = std::move(prepared);
  return result;
}

}  // namespace cascore
