#include "app/run/engine.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "sw/base/input_error.h"
#include "sw/chip/memory_weights.h"
#include "sw/driver/serial_board.h"
#include "sw/learn/learner.h"
#include "sw/learn/streamed_net.h"
#include "tb/verify.h"
#include "tb/waveforms/rtl_wave.h"
#include "tb/waveforms/tlm_wave.h"

namespace cascore {
namespace {

class Runner {
 public:
  Runner(const Job& job, const Settings& settings, const Watch& watch, ProgressCallback on_progress,
         EngineResult& result)
      : job_{settings.chip, job, settings.latency, {}, settings.open_bursts},
        engine_(settings.engine),
        die_(settings.engine == Engine::kAnalog && !settings.downloads ? std::optional(settings.die)
                                                                       : std::nullopt),
        watch_(watch),
        on_progress_(std::move(on_progress)),
        result_(result) {
    if (!watch.record) return;
    recorder_.emplace(job_, settings.has_cycles(), result.record.emplace());
    on_pass_ = std::bind_front(&Recorder::observe, &*recorder_);
    on_net_pass_ = std::bind_front(&Recorder::observe_net, &*recorder_);
  }

  void run() {
    switch (engine_) {
      case Engine::kFloat:
        return run_reference(std::nullopt);
      case Engine::kFixed:
        return run_reference(formats_of(job_.chip));
      case Engine::kTlm:
      case Engine::kAnalog:
        return with_wave<TlmWave>([&](TlmWave* wave) { run_tlm(wave); });
      case Engine::kRtl:
        if (watch_.board) {
          run_board();
        } else {
          with_wave<RtlWave>([&](RtlWave* wave) { run_rtl(wave); });
        }
        if (on_pass_ && result_.outcome) replay();
    }
  }

 private:
  void run_reference(const std::optional<Formats>& formats) {
    if (job_.job.parameters.whole_net) {
      const auto on_pass = [&](const DescentSchedule& schedule, const NetResult& result,
                               const Array& array) {
        if (on_net_pass_) on_net_pass_({schedule, result}, array);
      };
      return timed(
          [&] { result_.outcome = NetLearner(job_.job, formats).finish(on_progress_, on_pass); });
    }
    bool is_attached = false;
    const auto on_pass = [&](const Pass& pass, const PassResult& result, SharedWeights& table) {
      if (!std::exchange(is_attached, true)) attach_net(job_.job, table, formats);
      if (on_pass_) on_pass_(pass, result, table);
    };
    timed([&] { result_.outcome = learn(job_.job, formats, on_progress_, on_pass); });
  }

  /// The RTL does not show its passes to a recorder, so the reference runs the same ones.
  void replay() {
    result_.record->stalled = watch_.stalls;
    const Outcome& outcome = *result_.outcome;
    const Network network =
        job_.job.parameters.whole_net ? replay_descent(outcome) : replay_pool(outcome);
    if (weights_hash(network) != weights_hash(outcome.network)) {
      throw ChipFault("the RTL learned another net than the reference; `verify` finds the place");
    }
  }

  Network replay_pool(const Outcome& outcome) {
    Job job = job_.job;
    job.wants_pause = {};
    job.parameters.stages = Stages::kGrow;
    if (outcome.snapshot)
      job.parameters.pause_at = static_cast<int>(outcome.snapshot->recruits.size());
    Network network = learn(job, formats_of(job_.chip), {}, on_pass_).network;
    if (job.stream != nullptr) network.outputs = outcome.network.outputs;
    return network;
  }

  /// A paused run is replayed up to the first pause with its epochs and neurons.
  Network replay_descent(const Outcome& outcome) {
    Network network;
    time_descent(job_, [&](const NetPassRecord& record, NetLearner& reference) {
      on_net_pass_(record, reference.array());
      DescentSchedule& schedule = reference.schedule();
      const Progress now = schedule.progress();
      if (outcome.snapshot && now.hidden == std::ssize(outcome.recruits) &&
          now.epochs + (schedule.closes_round() ? 1 : 0) == outcome.epochs) {
        schedule.request_pause();
      }
      if (schedule.done()) network = to_network(reference.saved().layers, formats_of(job_.chip));
      return true;
    });
    return network;
  }

  void timed(const std::function<void()>& work) { result_.seconds = seconds_of(work); }

  template <typename Wave, typename Work>
  void with_wave(Work work) {
    if (!watch_.wave) return work(nullptr);
    Wave wave(watch_.wave->path, window());
    on_progress_ = [&, report = on_progress_](const Progress& progress) {
      if (job_.job.wants_pause && job_.job.wants_pause()) wave.end_now();
      if (report) report(progress);
    };
    try {
      work(&wave);
    } catch (...) {
      wave.finish();
      throw;
    }
    result_.wrote_wave = wave.finish();
    if (!result_.wrote_wave) result_.notes.emplace_back("the run ended before the waveform began");
  }

  /// The TLM chip changes its signals once a step or a row, so by default all of its growth is
  /// recorded.
  [[nodiscard]] WaveWindow window() const {
    const WaveRequest& wave = *watch_.wave;
    if (engine_ != Engine::kRtl && !wave.from && !wave.cycles && job_.job.stream == nullptr)
      return {};
    const std::int64_t cycles = wave.cycles.value_or(WaveWindow::kDefaultCycles);
    if (die_) {
      const std::int64_t first = wave.from ? wave.from->number : 0;
      return {first, first + cycles};
    }
    if (watch_.inject && !wave.from) {
      // The run ends soon after the flip.
      const std::int64_t flip = BitFlip(job_, BitFlip::Ram::kGradientSums).cycle();
      return {std::max<std::int64_t>(flip - cycles * 3 / 4, 0)};
    }
    return place_window(job_, wave.from, cycles, on_progress_);
  }

  void run_tlm(TlmWave* wave) {
    std::optional<MemoryWeights> table;
    TlmBench bench{wave != nullptr ? wave->listeners() : Listeners{}};
    if (recorder_) {
      Listeners& listeners = bench.listeners;
      bench.on_region = [&](const Region& region) {
        table.emplace(region.words.data(), job_.layout(), formats_of(job_.chip));
      };
      listeners.on_pass = [&, show = listeners.on_pass](const PassRecord& record) {
        if (show) show(record);
        on_pass_(record.pass, record.result, *table);
      };
      listeners.on_net_pass = [&, show = listeners.on_net_pass](const NetPassRecord& record,
                                                                const Array& array) {
        if (show) show(record, array);
        on_net_pass_(record, array);
      };
    }
    timed([&] {
      keep(die_ ? learn_on_die(job_, *die_, on_progress_, bench)
                : learn_on_tlm(job_, on_progress_, bench));
    });
  }

  void run_rtl(RtlWave* wave) {
    make_core(job_.chip, 1);  // Building a chip's RTL is no part of the run's time.
    Bench bench;
    if (watch_.stalls) bench.stall_seed = job_.job.parameters.random_state;
    if (wave != nullptr) bench.probes.push_back(wave);
    if (wave != nullptr && job_.job.parameters.whole_net) wave->show_whole_net();
    if (!watch_.verify) return timed([&] { keep(learn_on_rtl(job_, on_progress_, bench)); });

    std::optional<BitFlip> flip;
    if (watch_.inject) {
      bench.probes.push_back(&flip.emplace(job_, BitFlip::Ram::kGradientSums));
      result_.notes.push_back(
          fmt::format("--inject flips the lowest bit of a {} in the RTL at cycle {}",
                      job_.job.parameters.whole_net ? "weight" : "gradient sum", flip->cycle()));
    }
    timed([&] {
      const Verification found = verify(job_, bench, on_progress_);
      result_.matched = found.matched;
      result_.mismatch = found.mismatch;
      if (found.result) keep(*found.result);
    });
  }

  void run_board() {
    timed([&] { keep(learn_on_board(*watch_.board, job_.chip, job_.job, on_progress_)); });
    result_.notes.push_back("the RTL ran on the board at " + *watch_.board);
  }

  void keep(const ChipOutcome& chip) {
    result_.outcome = chip.outcome;
    result_.counters = chip.counters;
  }

  ChipJob job_;
  Engine engine_;
  std::optional<Die> die_;
  const Watch& watch_;
  ProgressCallback on_progress_;
  EngineResult& result_;
  std::optional<Recorder> recorder_;
  PassObserver on_pass_;
  NetPassListener on_net_pass_;
};

}  // namespace

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Watch::check(const Settings& settings) const {
  if (verify && settings.engine != Engine::kRtl) {
    throw InputError("verify always runs the RTL against `fixed`; leave out --engine");
  }
  if (board && (verify || wave || settings.engine != Engine::kRtl)) {
    throw InputError("a board runs the RTL unwatched; use `train`, without --wave or --engine");
  }
  if (wave && settings.engine == Engine::kAnalog && wave->from &&
      wave->from->kind != Moment::Kind::kCycle) {
    throw InputError("when a die reaches an event cannot be foreseen; give --wave-from a cycle");
  }
  if (wave && !settings.has_cycles()) {
    throw InputError("only a chip has a waveform; give --wave with --engine tlm or --engine rtl");
  }
}

void run_engine(const Job& job, const Settings& settings, const Watch& watch,
                const ProgressCallback& on_progress, EngineResult& result) {
  if (settings.engine == Engine::kAnalog && !job.sources.empty()) {
    throw InputError("an analog die has no circuits for sources; use --engine tlm");
  }
  Runner(job, settings, watch, on_progress, result).run();
}

}  // namespace cascore
