#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "sw/learn/growth.h"
#include "sw/learn/pass.h"
#include "sw/learn/pool.h"
#include "sw/learn/progress_monitor.h"

namespace cascore {

/// Decides what a learner does next. It touches no weight and no row, so every engine shares it:
///
///     while (!schedule.done()) schedule.advance(passes.run(schedule.pass()));
///
/// RTL twin: cascore_sequencer.
class Schedule {
 public:
  /// The output buffers in which a resumed run finds the best and the current weights.
  static constexpr int kResumedBestBuffer = 0;
  static constexpr int kResumedBuffer = 1;

  /// `resumed` is the log of the neurons that are already in the weight table.
  explicit Schedule(const Pool& pool, std::vector<Recruit> resumed = {});

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] const Pass& pass() const { return pass_; }

  /// Takes the result of pass() and moves on to the next pass, or stops.
  void advance(const PassResult& result);

  /// Asks for a stop when the next neuron has been installed.
  void request_pause() { pause_requested_ = true; }
  /// Stops at once. That is a pause only right after an install pass.
  void pause_now() {
    stop_ = Stop::kPaused;
    done_ = true;
  }

  /// Why growth ended. A stream may still be running.
  [[nodiscard]] Stop stop() const { return stop_; }
  [[nodiscard]] std::int64_t epochs() const { return epochs_; }
  [[nodiscard]] Progress progress() const { return {pass_.hidden, epochs_, train_error_}; }
  [[nodiscard]] const BestNet& best() const { return best_; }
  /// Every neuron so far, including those beyond best(), and the one that is being installed.
  [[nodiscard]] const std::vector<Recruit>& recruits() const { return recruits_; }

 private:
  void begin_descent(PassKind kind);
  bool finish_epoch(double measure);
  void after_outputs(const PassResult& result);
  void after_validation(double error);
  void after_candidates(const PassResult& result);
  void after_install();
  void after_receive(const PassResult& result);
  void add_neuron();
  void recall_or_go_on();
  void keep_as_best();
  void keep_if_better(double error);
  void grow_or_stop();
  void end_growth(Stop stop);
  void describe_pass();

  const Pool& pool_;
  const Parameters& parameters_;
  Pass pass_;
  std::variant<ProgressMonitor, PatienceMonitor> progress_;
  BestNet best_;
  std::vector<Recruit> recruits_;
  Stop stop_ = Stop::kNone;
  bool done_ = false;
  bool pause_requested_ = false;
  bool has_adapted_ = false;
  std::int64_t epochs_ = 0;
  double train_error_ = 0;
};

}  // namespace cascore
