#pragma once

namespace cascore {

/// Moves one weight by Fahlman's Quickprop: to the minimum of the parabola through this slope and
/// the last, but at most twice as far as last time, plus a plain gradient step while the slope
/// keeps its direction.
inline void quickprop(double slope, double epsilon, double& weight, double& step,
                      double& last_slope) {
  constexpr double kMaxGrowth = 2;
  constexpr double kShrink = kMaxGrowth / (1 + kMaxGrowth);
  // Selections in place of branches: the cases are as good as random.
  const double plain = slope * step <= 0 ? -epsilon * slope : 0;
  const bool still_steep = (slope - kShrink * last_slope) * step <= 0;
  const double to_minimum = step * slope / (last_slope - slope);
  const double jump = slope != last_slope ? to_minimum : 0;
  const double next = plain + (still_steep ? kMaxGrowth * step : jump);
  weight += next;
  step = next;
  last_slope = slope;
}

}  // namespace cascore
