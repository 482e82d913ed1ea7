#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

namespace cascore {

/// Scaled inputs are clamped to the chip's range, -kInputLimit..kInputLimit.
inline constexpr double kInputLimit = 8;

enum class Scaling {
  kRange,     ///< the least and greatest training values become -1 and 1
  kStandard,  ///< mean 0 and standard deviation 1
  kRobust,    ///< the same for the bulk of the values, whatever the tails do
  kNone,
};

/// From the user's units to the network's.
struct AffineMap {
  double centre = 0;
  double spread = 1;

  [[nodiscard]] double apply(double value) const { return (value - centre) / spread; }
  [[nodiscard]] double invert(double scaled) const { return scaled * spread + centre; }
  bool operator==(const AffineMap&) const = default;
};

/// The map for a column's training values, of which there must be some.
AffineMap learn_map(const Eigen::ArrayXd& values, Scaling scaling);

/// The places of the values that `map` clamps at the top (`side` 1) or at the bottom (-1).
std::vector<Eigen::Index> tail_of(const Eigen::ArrayXd& values, const AffineMap& map, int side);

/// Whether one of the targets rises or falls with the values, beyond chance.
bool any_follows(std::span<const Eigen::ArrayXd> targets, const Eigen::ArrayXd& values);

/// Whether a straight line through the values fits a target clearly worse once they are clamped.
bool clamping_costs(const AffineMap& map, const Eigen::ArrayXd& values,
                    const Eigen::ArrayXd& target);

/// The mean, and a spread of so many deviations, or more if a value would lie beyond `farthest`.
AffineMap map_with_room(const Eigen::ArrayXd& values, double deviations, double farthest);

}  // namespace cascore
