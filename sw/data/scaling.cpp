#include "sw/data/scaling.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <random>
#include <vector>

namespace cascore {
namespace {

/// In order, unlike Eigen's sum, whose rounding depends on the width of the CPU's vectors.
double mean(const Eigen::ArrayXd& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

AffineMap standard_map(const Eigen::ArrayXd& values) {
  const double centre = std::clamp(mean(values), values.minCoeff(), values.maxCoeff());
  return {centre, std::sqrt(mean((values - centre).square()))};
}

double quantile(Eigen::ArrayXd values, double fraction) {
  double* place = &values[std::lround(fraction * static_cast<double>(values.size() - 1))];
  std::nth_element(values.data(), place, values.data() + values.size());
  return *place;
}

/// Two things keep the spread from shrinking. In a column that mostly holds one value, such as a
/// flag or a blank pixel, the typical other value is at most 1 away. And few values are clamped,
/// not counting the extremes: a marker such as -9999 loses nothing there, however common it is.
double least_spread(const Eigen::ArrayXd& values, double median) {
  constexpr double kUnclampedShare = 0.98;
  const Eigen::ArrayXd distances = (values - median).abs();
  std::vector<double> others;
  std::ranges::remove_copy(distances, std::back_inserter(others), 0.0);
  const auto is_extreme = values == values.minCoeff() || values == values.maxCoeff();
  return std::max(quantile(Eigen::ArrayXd::Map(others.data(), std::ssize(others)), 0.5),
                  quantile(is_extreme.select(0, distances), kUnclampedShare) / kInputLimit);
}

Eigen::ArrayXd limited(const Eigen::ArrayXd& values, const AffineMap& map, double spreads) {
  return values.max(map.invert(-spreads)).min(map.invert(spreads));
}

/// The mean and deviation of the values, once those beyond three deviations are pulled in to there.
AffineMap robust_map(const Eigen::ArrayXd& values) {
  constexpr double kReach = 3;
  constexpr int kRounds = 8;
  const double median = quantile(values, 0.5);
  const double least = least_spread(values, median);
  AffineMap map{median, least};
  for (int round = 0; round < kRounds; ++round) {
    map = standard_map(limited(values, map, kReach));
    map.spread = std::max(map.spread, least);
  }
  return map;
}

/// Enough of the values to know their bulk, with both extremes, so that they still vary.
Eigen::ArrayXd sample_of(const Eigen::ArrayXd& values) {
  constexpr Eigen::Index kSampleSize = 1 << 15;
  if (values.size() <= kSampleSize) return values;
  std::mt19937 random;
  Eigen::ArrayXd sample(kSampleSize);
  for (double& value : sample) value = values[static_cast<Eigen::Index>(random() % values.size())];
  sample.head<2>() << values.minCoeff(), values.maxCoeff();
  return sample;
}

/// The part of the target's variance that a straight line through the values explains.
double explained(const Eigen::ArrayXd& values, const Eigen::ArrayXd& target) {
  const AffineMap x = standard_map(values);
  const AffineMap y = standard_map(target);
  if (x.spread == 0 || y.spread == 0) return 0;
  return std::pow(mean((values - x.centre) * (target - y.centre)) / x.spread / y.spread, 2);
}

}  // namespace

AffineMap learn_map(const Eigen::ArrayXd& values, Scaling scaling) {
  const double least = values.minCoeff();
  const double greatest = values.maxCoeff();
  if (least == greatest) return {least, 1};
  switch (scaling) {
    case Scaling::kRange:
      return {(least + greatest) / 2, (greatest - least) / 2};
    case Scaling::kStandard:
      return standard_map(values);
    case Scaling::kRobust:
      return robust_map(sample_of(values));
    case Scaling::kNone:
      break;
  }
  return {0, 1};
}

std::vector<Eigen::Index> tail_of(const Eigen::ArrayXd& values, const AffineMap& map, int side) {
  std::vector<Eigen::Index> tail;
  for (Eigen::Index index = 0; index < values.size(); ++index) {
    if (side * map.apply(values[index]) > kInputLimit) tail.push_back(index);
  }
  return tail;
}

bool any_follows(std::span<const Eigen::ArrayXd> targets, const Eigen::ArrayXd& values) {
  if (values.size() <= 3) return false;
  // Ranks, so that one far value cannot make a trend by itself.
  Eigen::ArrayXd sorted = values;
  std::ranges::sort(sorted);
  const Eigen::ArrayXd ranks = values.unaryExpr([&](double value) {
    return static_cast<double>(std::ranges::lower_bound(sorted, value) - sorted.begin());
  });
  return std::ranges::any_of(targets, [&](const Eigen::ArrayXd& target) {
    // Student's t is beyond 4.
    const double share = explained(ranks, target);
    return share * static_cast<double>(values.size() - 2) > 16 * (1 - share);
  });
}

bool clamping_costs(const AffineMap& map, const Eigen::ArrayXd& values,
                    const Eigen::ArrayXd& target) {
  // What chance explains, at three standard errors of a correlation.
  const double chance = 9 / static_cast<double>(values.size());
  return explained(values, target) > explained(limited(values, map, kInputLimit), target) + chance;
}

AffineMap map_with_room(const Eigen::ArrayXd& values, double deviations, double farthest) {
  const auto [centre, deviation] = learn_map(values, Scaling::kStandard);
  return {centre, std::max(deviations * deviation, (values - centre).abs().maxCoeff() / farthest)};
}

}  // namespace cascore
