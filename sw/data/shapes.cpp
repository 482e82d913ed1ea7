#include "sw/data/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <vector>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"

namespace cascore {
namespace {

/// Keeps a grid point that lies exactly on an edge inside, whatever the rounding.
constexpr double kEdgeTolerance = 1e-9;

std::string kind_of(std::string_view text) {
  return lower_case(trim(text.substr(0, text.find(':'))));
}

/// A number, or a fraction such as `-4/7`.
std::optional<double> parse_fraction(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto above = parse_number(trim(text.substr(0, slash)));
  if (slash == std::string_view::npos) return above;
  const auto below = parse_number(trim(text.substr(slash + 1)));
  if (!above || !below || *below == 0) return std::nullopt;
  return *above / *below;
}

}  // namespace

Table points_in_plane(std::string name) {
  return Table(std::move(name), {Column("x"), Column("y"), Column("class")});
}

void add_point(Table& table, double x, double y, bool inside) {
  table.columns[0].add_number(x);
  table.columns[1].add_number(y);
  table.columns[2].add_number(inside ? 1 : 0);
}

bool Figure::is_named_by(std::string_view text) {
  const std::string kind = kind_of(text);
  return kind == "bar" || kind == "cross" || kind == "circle";
}

Figure::Figure(std::string_view text) : text_(text), kind_(kind_of(text)) {
  if (!is_named_by(text)) {
    throw InputError(fmt::format("{} is not a shape; choose bar, cross or circle", excerpt(text)));
  }
  for (std::size_t mark = text.find(':'); mark != std::string_view::npos; mark = text.find(',')) {
    text.remove_prefix(mark + 1);
    set(trim(text.substr(0, text.find(','))));
  }
}

void Figure::set(std::string_view assignment) {
  std::map<std::string, double*> fields{{"x", &x_}, {"y", &y_}};
  if (kind_ == "circle") {
    fields.emplace("radius", &radius_);
  } else {
    fields.insert({{"length", &length_}, {"width", &width_}, {"angle", &angle_}});
  }
  const auto fail = [&](std::string_view cause) {
    throw InputError(fmt::format("shape {}: {} {}", excerpt(text_), excerpt(assignment), cause));
  };
  const std::size_t equals = assignment.find('=');
  const auto field = fields.find(lower_case(trim(assignment.substr(0, equals))));
  if (equals == std::string_view::npos || field == fields.end()) {
    std::vector<std::string> keys(fields.size());
    std::ranges::transform(fields, keys.begin(), [](const auto& each) { return each.first; });
    fail(fmt::format("is not KEY=VALUE with one of the keys of a {}: {}", kind_,
                     fmt::join(keys, ", ")));
  }
  const auto value = parse_fraction(assignment.substr(equals + 1));
  if (!value) fail("needs a number such as 0.5 or -4/7");
  *field->second = *value;
  if (std::min({length_, width_, radius_}) <= 0) fail("must be above 0");
}

bool Figure::contains(double x, double y) const {
  x -= x_;
  y -= y_;
  if (kind_ == "circle") return std::hypot(x, y) <= radius_ + kEdgeTolerance;
  const double radians = angle_ * std::numbers::pi / 180;
  const double u = std::abs(x * std::cos(radians) + y * std::sin(radians));
  const double v = std::abs(y * std::cos(radians) - x * std::sin(radians));
  const auto in_bar = [&](double along, double across) {
    return along <= length_ / 2 + kEdgeTolerance && across <= width_ / 2 + kEdgeTolerance;
  };
  return in_bar(u, v) || (kind_ == "cross" && in_bar(v, u));
}

Table Figure::grid(int side) const {
  const auto coordinate = [&](int index) { return (2.0 * index - (side - 1)) / (side - 1); };
  Table table = points_in_plane(text_);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double x = coordinate(column);
      const double y = coordinate(row);
      add_point(table, x, y, contains(x, y));
    }
  }
  return table;
}

Table Figure::random_points(int count, std::uint64_t seed) const {
  // The standard fixes this generator, but not its distributions. A table holds 24 bits exactly.
  std::mt19937_64 random(seed);
  const auto coordinate = [&] { return static_cast<double>(random() >> 40) * 0x1p-23 - 1; };
  Table table = points_in_plane(text_);
  for (int point = 0; point < count; ++point) {
    const double x = coordinate();
    const double y = coordinate();
    add_point(table, x, y, contains(x, y));
  }
  return table;
}

}  // namespace cascore
