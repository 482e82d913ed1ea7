#include "sw/run/run.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "sw/base/input_error.h"
#include "sw/run/defaults.h"
#include "sw/run/plan.h"
#include "tb/rtl_wave.h"
#include "tb/tlm_wave.h"
#include "tb/verify.h"

namespace cascore {
namespace {

/// One run, from prepared rows to the engine's outcome.
class Runner {
 public:
  Runner(const RunRequest& request, const Job& job, ProgressCallback on_progress, RunResult& result)
      : request_(request),
        job_{result.settings.chip, job, result.settings.latency},
        on_progress_(std::move(on_progress)),
        result_(result) {}

  void run() {
    switch (result_.settings.engine) {
      case Engine::kFloat:
        return timed([&] { result_.outcome = learn(job_.job, std::nullopt, on_progress_); });
      case Engine::kFixed:
        return timed(
            [&] { result_.outcome = learn(job_.job, formats_of(job_.chip), on_progress_); });
      case Engine::kTlm:
        return with_wave<TlmWave>([&](TlmWave* wave) { run_tlm(wave); });
      case Engine::kRtl:
        return with_wave<RtlWave>([&](RtlWave* wave) { run_rtl(wave); });
    }
  }

 private:
  template <typename Work>
  void timed(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    result_.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  template <typename Wave, typename Work>
  void with_wave(Work work) {
    if (!request_.wave) return work(nullptr);
    Wave wave(request_.wave->path, window());
    try {
      work(&wave);
    } catch (...) {
      wave.finish();
      throw;
    }
    result_.wrote_wave = wave.finish();
    if (!result_.wrote_wave) result_.notes.emplace_back("the run ended before the waveform began");
  }

  /// The TLM chip changes its signals once a step, so by default all of its run is recorded.
  [[nodiscard]] WaveWindow window() const {
    const WaveRequest& wave = *request_.wave;
    if (result_.settings.engine == Engine::kTlm && !wave.from && !wave.cycles) return {};
    return place_window(job_, wave.from, wave.cycles.value_or(WaveWindow::kDefaultCycles),
                        on_progress_);
  }

  void run_tlm(TlmWave* wave) {
    PassListener listener;
    if (wave != nullptr) listener = [wave](const PassRecord& record) { wave->record(record); };
    timed([&] { keep(learn_on_tlm(job_, on_progress_, listener)); });
  }

  void run_rtl(RtlWave* wave) {
    Bench bench;
    if (wave != nullptr) bench.probes.push_back(wave);
    if (!request_.verify) return timed([&] { keep(learn_on_rtl(job_, on_progress_, bench)); });

    std::optional<BitFlip> flip;
    if (request_.inject) {
      bench.probes.push_back(&flip.emplace(job_, BitFlip::Ram::kGradientSums));
      result_.notes.push_back(fmt::format(
          "--inject flips the lowest bit of a gradient sum in the RTL at cycle {}", flip->cycle()));
    }
    timed([&] {
      const Verdict verdict = verify(job_, bench, on_progress_);
      result_.matched = verdict.matched;
      result_.mismatch = verdict.mismatch;
      if (verdict.result) keep(*verdict.result);
    });
  }

  void keep(const ChipOutcome& chip) {
    result_.outcome = chip.outcome;
    result_.counters = chip.counters;
  }

  const RunRequest& request_;
  ChipJob job_;
  ProgressCallback on_progress_;
  RunResult& result_;
};

void check_request(const RunRequest& request, const Settings& settings) {
  if (request.verify && settings.engine != Engine::kRtl) {
    throw InputError("verify always runs the RTL against `fixed`; leave out --engine");
  }
  if (request.wave && !settings.has_cycles()) {
    throw InputError("only a chip has a waveform; give --wave with --engine tlm or --engine rtl");
  }
}

std::optional<double> error_on(const EncodedRows& part, const RunResult& result) {
  if (part.empty()) return std::nullopt;
  return result.encoding.error(evaluate(result.outcome->network, part.samples.inputs),
                               part.answers);
}

/// Held-out rows can starve a small, intricate problem: see whether the net learned much at all.
void suggest_fit(const EncodedRows& training, RunResult& result) {
  if (result.settings.goal != Goal::kGeneralize || result.outcome->stop != Stop::kValidation)
    return;
  const RowMatrix constant =
      training.samples.targets.colwise().mean().replicate(training.samples.rows(), 1);
  if (result.errors.train > result.encoding.error(constant, training.answers).value_or(0) / 2) {
    result.notes.emplace_back(
        "validation stopped the growth while the training error was still high; if the rows are "
        "free of noise and each one matters, try --goal fit");
  }
}

}  // namespace

RunResult run(const Problem& problem, const RunRequest& request, std::uint64_t seed,
              const RunProgress& on_progress) {
  RunResult result;
  result.seed = seed;
  Settings& settings = result.settings;
  settings = resolve_settings(request.choices, problem, request.default_goal);
  check_request(request, settings);

  const Prepared prepared =
      prepare(problem, {settings.holdout, settings.holdout_rows, settings.scaling}, seed);
  result.notes = prepared.notes;
  result.encoding = prepared.encoding;
  result.parameters =
      plan_run(settings, !request.choices.has("max_hidden"), prepared, seed, result.notes);

  const Shape& shape = result.parameters.shape;
  const Samples no_rows;
  const Job job{result.parameters, prepared.training.samples,
                shape.validation_rows > 0 ? prepared.validation.samples : no_rows};
  const double to_average = 1 / mean_of_one(shape.train_rows) / shape.outputs;
  const auto report = [&](const Progress& now) {
    if (on_progress) on_progress(now.hidden, now.epochs, std::sqrt(now.train_error * to_average));
  };
  Runner(request, job, report, result).run();

  if (result.outcome) {
    result.errors = {error_on(prepared.training, result), error_on(prepared.validation, result),
                     error_on(prepared.test, result)};
    suggest_fit(prepared.training, result);
  }
  return result;
}

}  // namespace cascore
