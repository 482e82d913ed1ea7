#pragma once

#include <cstdint>
#include <vector>

#include "sw/learn/growth.h"
#include "sw/learn/parameters.h"
#include "sw/learn/pass.h"
#include "sw/learn/progress_monitor.h"

namespace cascore {

/// Decides what a learner does next. It touches no weight and no row, so every engine shares it:
///
///     while (!schedule.done()) schedule.advance(passes.run(schedule.pass()));
///
/// RTL twin: cascore_sequencer.
class Schedule {
 public:
  explicit Schedule(const Parameters& parameters);

  [[nodiscard]] bool done() const { return stop_ != Stop::kNone; }
  [[nodiscard]] const Pass& pass() const { return pass_; }

  /// Takes the result of pass() and moves on to the next pass, or stops.
  void advance(const PassResult& result);

  [[nodiscard]] Stop stop() const { return stop_; }
  [[nodiscard]] std::int64_t epochs() const { return epochs_; }
  [[nodiscard]] Progress progress() const { return {pass_.hidden, epochs_, train_error_}; }
  [[nodiscard]] const BestNet& best() const { return best_; }
  /// Every neuron so far, including those beyond best(), and the one that is being installed.
  [[nodiscard]] const std::vector<Recruit>& recruits() const { return recruits_; }

 private:
  void begin_descent(PassKind kind, const Descent& descent);
  void after_outputs(const PassResult& result);
  void after_validation(double error);
  void after_candidates(const PassResult& result);
  void after_install();
  void keep_as_best();
  void grow_or_stop();

  Parameters parameters_;
  Pass pass_;
  ProgressMonitor progress_;
  BestNet best_;
  std::vector<Recruit> recruits_;
  Stop stop_ = Stop::kNone;
  std::int64_t epochs_ = 0;
  double train_error_ = 0;
};

}  // namespace cascore
