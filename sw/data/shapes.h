#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sw/data/table.h"

namespace cascore {

/// The points along each side of the grid that shapes are learned on.
inline constexpr int kShapeGrid = 15;

/// A bar, a cross or a circle in the square from -1 to 1, its edge included.
class Figure {
 public:
  /// Reads `KIND` or `KIND:KEY=VALUE,...`, as in `bar:x=-4/7,angle=90`. Throws InputError.
  explicit Figure(std::string_view text);

  /// Whether `text` starts as a shape does. It may still be malformed.
  static bool is_named_by(std::string_view text);

  [[nodiscard]] bool contains(double x, double y) const;

  /// Labelled points, row by row, on a grid of `side` x `side` that spans the square.
  [[nodiscard]] Table grid(int side = kShapeGrid) const;

  /// Labelled points drawn uniformly from the square. A seed gives the same ones everywhere.
  [[nodiscard]] Table random_points(int count, std::uint64_t seed) const;

 private:
  void set(std::string_view assignment);

  std::string text_;
  std::string kind_;
  double x_ = 0;
  double y_ = 0;
  double length_ = 1.6;
  double width_ = 0.4;
  double angle_ = 0;  // in degrees, anticlockwise from the x axis
  double radius_ = 0.5;
};

/// An empty table with the columns `x`, `y` and `class`, and a way to add a row to it.
Table points_in_plane(std::string name);
void add_point(Table& table, double x, double y, bool inside);

}  // namespace cascore
