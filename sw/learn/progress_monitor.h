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

}  // namespace cascore
