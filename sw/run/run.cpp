#include "sw/run/run.h"

#include <cmath>

#include "sw/run/defaults.h"
#include "sw/run/interrupt.h"
#include "sw/run/plan.h"
#include "sw/run/resume.h"

namespace cascore {
namespace {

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
      resume != nullptr
          ? prepare_to_resume(problem, settings, *resume)
          : prepare(problem, {settings.holdout, settings.holdout_rows, settings.scaling},
                    result.seed);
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
    result.checkpoint =
        make_checkpoint(result.seed, settings, problem.schema, prepared, job, *snapshot);
  }
  if (result.record) result.rows = std::move(prepared);
  return result;
}

}  // namespace cascore
