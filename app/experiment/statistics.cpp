#include "app/experiment/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>
#include <numeric>

namespace cascore {
namespace {

using boost::math::students_t;
using boost::math::statistics::mean;

double freedom_of(const Observations& sample) { return static_cast<double>(sample.size() - 1); }

double variance_of_mean(const Observations& sample) {
  return boost::math::statistics::variance(sample) / freedom_of(sample);
}

/// The indices of `values`, from that of the least to that of the greatest.
std::vector<std::size_t> rising_order(const std::vector<double>& values) {
  std::vector<std::size_t> order(values.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return values[index]; });
  return order;
}

}  // namespace

std::optional<Estimate> estimate_mean(const Observations& sample) {
  if (sample.empty()) return std::nullopt;
  if (sample.size() == 1) return Estimate{sample.front(), std::nullopt};
  const double t = quantile(students_t(freedom_of(sample)), 1 - kSignificance / 2);
  return Estimate{mean(sample), t * std::sqrt(variance_of_mean(sample))};
}

double welch_p_value(const Observations& first, const Observations& second) {
  const double a = variance_of_mean(first);
  const double b = variance_of_mean(second);
  const double distance = std::abs(mean(first) - mean(second));
  if (a + b == 0) return distance == 0 ? 1 : 0;
  const double freedom =
      (a + b) * (a + b) / (a * a / freedom_of(first) + b * b / freedom_of(second));
  return 2 * cdf(students_t(freedom), -distance / std::sqrt(a + b));
}

std::vector<bool> holm_rejections(const std::vector<double>& p_values) {
  std::vector<bool> rejected(p_values.size());
  auto left = static_cast<double>(p_values.size());
  for (const std::size_t test : rising_order(p_values)) {
    if (p_values[test] > kSignificance / left--) break;
    rejected[test] = true;
  }
  return rejected;
}

std::vector<std::vector<std::size_t>> homogeneous_subsets(
    const std::vector<Observations>& samples) {
  std::vector<double> means(samples.size());
  std::ranges::transform(samples, means.begin(),
                         [](const Observations& each) { return mean(each); });
  const std::vector<std::size_t> order = rising_order(means);

  std::vector<double> p_values;
  for (std::size_t last = 0; last < order.size(); ++last) {
    for (std::size_t other = 0; other < last; ++other) {
      p_values.push_back(welch_p_value(samples[order[other]], samples[order[last]]));
    }
  }
  const std::vector<bool> differs = holm_rejections(p_values);

  // A stretch grows until its next sample differs from a member. The next starts after that member.
  std::vector<std::vector<std::size_t>> subsets;
  std::size_t first = 0;
  for (std::size_t last = 0, pair = 0; last < order.size(); ++last) {
    std::size_t next_first = first;
    for (std::size_t other = 0; other < last; ++other) {
      if (differs[pair++]) next_first = std::max(next_first, other + 1);
    }
    if (next_first > first) subsets.emplace_back(order.begin() + first, order.begin() + last);
    first = next_first;
  }
  subsets.emplace_back(order.begin() + first, order.end());
  return subsets;
}

}  // namespace cascore
