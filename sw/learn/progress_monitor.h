#pragma once

#include <cmath>

#include "sw/learn/parameters.h"

namespace cascore {

/// Ends a descent when the brief's "rate of learning" falls to its threshold.
/// RTL twin: cascore_progress_monitor.
class ProgressMonitor {
 public:
  ProgressMonitor() = default;
  ProgressMonitor(int window, const Descent& descent) : window_(window), descent_(descent) {}

  [[nodiscard]] bool fresh() const { return epoch_ == 0; }
  [[nodiscard]] bool at_window() const { return epoch_ % window_ == 0; }

  /// Closes an epoch and says whether the descent is over. `measure`, an error or a gain, is read
  /// only at a window's edge.
  bool finish_epoch(double measure) {
    if (at_window()) {
      const double enough = std::ldexp(measure, -descent_.progress_shift);
      const bool stalled = !fresh() && std::abs(measure - reference_) <= enough;
      if (stalled || epoch_ / window_ >= descent_.max_windows) return true;
      reference_ = measure;
    }
    ++epoch_;
    return false;
  }

 private:
  int window_ = 1;
  Descent descent_;
  int epoch_ = 0;
  double reference_ = 0;
};

/// Fahlman's rule: a phase ends when its measure has not changed much for some epochs.
class PatienceMonitor {
 public:
  /// A pool's patience runs only from its first large change.
  PatienceMonitor(const QuickpropPhase& phase, bool is_pool)
      : phase_(phase), opening_epochs_(is_pool ? 1 : 0), deadline_(is_pool ? -1 : phase.patience) {}

  [[nodiscard]] bool fresh() const { return epoch_ == 0; }
  [[nodiscard]] static bool at_window() { return true; }

  bool finish_epoch(double measure) {
    // A pool opens with an epoch that only finds the signs of the covariances.
    const int epoch = epoch_++ - opening_epochs_;
    if (epoch <= 0) {
      reference_ = measure;
    } else if (std::abs(measure - reference_) > phase_.change_threshold * reference_) {
      reference_ = measure;
      deadline_ = epoch + phase_.patience;
    }
    return (epoch > 0 && epoch == deadline_) || epoch + 1 >= phase_.max_epochs;
  }

 private:
  QuickpropPhase phase_;
  int opening_epochs_;
  int deadline_;
  int epoch_ = 0;
  double reference_ = 0;
};

}  // namespace cascore
