#include "app/run/run.h"

#include <algorithm>
#include <cmath>

#include "app/run/advice.h"
#include "app/run/stream_run.h"
#include "sw/model/open_model.h"
#include "sw/run/balance.h"
#include "sw/run/defaults.h"
#include "sw/run/interrupt.h"
#include "sw/run/plan.h"
#include "sw/run/resume.h"
#include "systemc/analog/die.h"

namespace cascore {
namespace {

std::function<bool()> pause_or_abandon(const std::function<bool()>& wanted,
                                       const Settings& settings) {
  if (!wanted || settings.engine == Engine::kFloat || settings.chip.streams != 0) return wanted;
  return [wanted] { return wanted() ? throw Interrupted() : false; };
}

AnsweredRows answer(const EncodedRows& part, const Network& network, const RunResult& result) {
  if (part.empty()) return {part, {}};
  const Settings& settings = result.settings;
  if (settings.engine != Engine::kAnalog) return {part, evaluate(network, part.samples.inputs)};
  const RowMatrix& inputs = part.samples.inputs;
  return {part, settings.descends_whole_net()
                    ? whole_net_evaluator_on_die(network, settings.die)(inputs)
                    : evaluate_on_die(network, settings.die, inputs)};
}

/// All that is said about the finished net comes from the user's own rows, each taken once.
void measure(const Prepared& prepared, RunResult& result) {
  const Encoding& encoding = result.encoding;
  const Outcome& outcome = *result.outcome;
  const AnsweredRows training = answer(prepared.training, outcome.network, result);
  const AnsweredRows validation = answer(prepared.validation, outcome.validated_network(), result);
  const AnsweredRows test = answer(prepared.test, outcome.network, result);
  const auto error_on = [&](const AnsweredRows& part) {
    return encoding.error(part.outputs, part.rows.answers);
  };
  result.errors = {error_on(training), error_on(validation), error_on(test)};

  const bool balances = result.settings.balance;
  const AnsweredRows& unseen = test.rows.empty() ? validation : test;
  if (!unseen.rows.empty()) result.assessment = assess(encoding, training.rows, unseen, balances);
  if (encoding.task == Task::kClassify) {
    result.calibration = calibrate(validation.outputs, validation.rows.answers.classes, balances);
  }
  std::ranges::copy(advise(result, training, unseen.rows.empty() ? training : unseen),
                    std::back_inserter(result.notes));
}

/// A stream of whole-net descent may change the encoding, so the rows are encoded again. What the
/// validation rows said before they were learned stands.
void go_on_to_stream(const Problem& problem, const RunRequest& request, Prepared& prepared,
                     RunResult& result) {
  const Model opened = model_to_stream(result.model(), result.settings);
  const Watch watch{.verify = request.watch.verify, .stalls = request.watch.stalls, .wave = {}};
  const StreamResult streamed = run_stream(opened, result.settings, watch, request.stream.value());
  if (streamed.matched) result.matched = result.matched.value() + *streamed.matched;
  result.mismatch = streamed.mismatch;
  if (result.mismatch) {
    result.outcome.reset();
    return;
  }
  const Model adapted = after_stream(opened, streamed.outcome.value().network);
  result.stream = streamed.score;
  result.seconds += streamed.seconds;
  if (result.counters && streamed.counters) {
    result.counters->cycles += streamed.counters->cycles;
    result.counters->macs += streamed.counters->macs;
    result.counters->saturations += streamed.counters->saturations;
  }
  result.encoding = adapted.encoding;
  result.outcome->network = adapted.network;
  result.outcome->validated.reset();

  prepared = encode_parts(problem, result.settings.preparation(), result.encoding, prepared.rows);
  const AnsweredRows training = answer(prepared.training, adapted.network, result);
  const AnsweredRows test = answer(prepared.test, adapted.network, result);
  result.errors.train = result.encoding.error(training.outputs, training.rows.answers);
  result.errors.test = result.encoding.error(test.outputs, test.rows.answers);
  if (!test.rows.empty()) {
    result.assessment = assess(result.encoding, training.rows, test, result.settings.balance);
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

  Prepared prepared = resume != nullptr ? prepare_to_resume(problem, settings, *resume)
                                        : prepare(problem, settings.preparation(), result.seed);
  result.notes = prepared.notes;
  result.encoding = prepared.encoding;

  if (request.stream && request.stream->check) request.stream->check(result.encoding);

  const JobRows rows(prepared, settings, result.notes);
  result.train_rows = prepared.training.samples.rows();
  result.validation_rows = rows.validation().rows() > 0 ? prepared.validation.samples.rows() : 0;
  Job job{.parameters = {.pause_at = request.pause_at},
          .train = rows.train(),
          .validation = rows.validation(),
          .wants_pause = pause_or_abandon(request.wants_pause, settings)};
  if (resume != nullptr) {
    take_over(*resume, settings, job);
  } else {
    job.sources = offer_all(request.sources, result.encoding, settings.unit, settings.formats(),
                            result.notes);
  }
  std::optional<TableSamples> samples;
  if (request.stream && !settings.descends_whole_net())
    job.stream = &samples.emplace(*request.stream, result.encoding, nullptr);
  plan_run(job, settings, choices, prepared, result.seed, result.notes);
  result.parameters = job.parameters;

  const Shape& shape = job.parameters.shape;
  const double to_average = 1 / error_scale(job.parameters) / shape.outputs;
  const auto report = [&](const Progress& now) {
    if (on_progress) on_progress(now.hidden, now.epochs, std::sqrt(now.train_error * to_average));
  };
  run_engine(job, settings, request.watch, report, result);
  if (!result.outcome) return result;

  measure(prepared, result);
  if (samples) result.stream = samples->score();
  if (const auto& snapshot = result.outcome->snapshot) {
    result.checkpoint =
        make_checkpoint(result.seed, settings, problem.schema, prepared, job, *snapshot);
  } else if (request.stream && !samples) {
    go_on_to_stream(problem, request, prepared, result);
  }
  if (result.stream) result.notes.append_range(result.stream->counts.describe("the stream"));
  if (result.record) result.rows = std::move(prepared);
  return result;
}

}  // namespace cascore
