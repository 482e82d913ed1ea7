#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace cascore {

/// The points of a sweep: every combination of some settings' values.
struct Grid {
  static constexpr std::size_t kMostPoints = 10'000;

  /// A value for each key.
  using Point = std::vector<std::string>;

  /// Adds `KEY=A,B,...`, which then changes fastest. Throws InputError.
  void vary(const std::string& axis);

  /// `KEY=VALUE` for each key.
  [[nodiscard]] std::vector<std::string> assignments(const Point& point) const;

  std::vector<std::string> keys;
  std::vector<Point> points{Point()};
};

}  // namespace cascore
