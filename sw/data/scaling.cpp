#include "sw/data/scaling.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>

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

double quantile(std::span<double> values, double fraction) {
  const auto place =
      values.begin() + std::lround(fraction * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

/// A column that mostly holds one value, such as a flag or a blank pixel, has a tiny deviation,
/// which would make its other values huge. So the typical one of those is at most 1 away from it.
double least_spread(Eigen::ArrayXd values) {
  constexpr double kUnclampedShare = 0.98;
  const std::span<double> all(values.data(), values.size());
  const double median = quantile(all, 0.5);
  values = (values - median).abs();
  const double far = quantile(all, kUnclampedShare);
  const std::span<double> others(all.begin(), std::remove(all.begin(), all.end(), 0.0));
  return std::max(quantile(others, 0.5), far / kInputLimit);
}

/// The mean and deviation of the values, once those beyond three deviations are pulled in to there.
AffineMap robust_map(const Eigen::ArrayXd& values) {
  constexpr double kReach = 3;
  constexpr int kRounds = 8;
  const double least = least_spread(values);
  Eigen::ArrayXd pulled_in = values;
  AffineMap map{quantile({pulled_in.data(), pulled_in.data() + pulled_in.size()}, 0.5), least};
  for (int round = 0; round < kRounds; ++round) {
    pulled_in = values.max(map.invert(-kReach)).min(map.invert(kReach));
    map = standard_map(pulled_in);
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

bool tails_matter(const AffineMap& map, const Eigen::ArrayXd& values,
                  const Eigen::ArrayXd& target) {
  // What chance explains, at three standard errors of a correlation.
  const double chance = 9 / static_cast<double>(values.size());
  const Eigen::ArrayXd clamped = values.max(map.invert(-kInputLimit)).min(map.invert(kInputLimit));
  return explained(values, target) > explained(clamped, target) + chance;
}

AffineMap map_with_tails(const Eigen::ArrayXd& values) {
  AffineMap map = standard_map(values);
  map.spread = std::max(map.spread, 2 * (values - map.centre).abs().maxCoeff() / kInputLimit);
  return map;
}

}  // namespace cascore
