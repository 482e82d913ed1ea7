#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace cascore {

/// The chance of error that intervals and tests allow.
inline constexpr double kSignificance = 0.05;

using Observations = std::vector<double>;

struct Estimate {
  double mean = 0;
  /// Half the width of Student's 95% confidence interval of the mean; none for a single value.
  std::optional<double> margin;
};

/// Nothing for an empty sample.
std::optional<Estimate> estimate_mean(const Observations& sample);

/// The two-sided p-value of Welch's t-test for equal means. Each sample needs two values.
double welch_p_value(const Observations& first, const Observations& second);

/// Which hypotheses Holm's step-down procedure rejects.
std::vector<bool> holm_rejections(const std::vector<double>& p_values);

/// The longest stretches of samples, in order of rising mean, within which no two means differ by
/// Welch's test with Holm's correction over all pairs. Each is a list of indices into `samples`;
/// they may overlap.
std::vector<std::vector<std::size_t>> homogeneous_subsets(const std::vector<Observations>& samples);

}  // namespace cascore
