#include "sw/data/builtin_problems.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/shapes.h"

namespace cascore {
namespace {

constexpr std::string_view kParity = "parity";
constexpr int kMostParityBits = 20;

/// Wieland's 194 points, to the five decimals of the CMU benchmark.
Table spirals() {
  const auto rounded = [](double value) { return std::round(value * 1e5) / 1e5; };
  Table table = points_in_plane("spirals");
  for (int i = 0; i <= 96; ++i) {
    const double angle = i * std::numbers::pi / 16;
    const double radius = 6.5 * (104 - i) / 104;
    const double x = rounded(radius * std::sin(angle));
    const double y = rounded(radius * std::cos(angle));
    add_point(table, x, y, true);
    add_point(table, -x, -y, false);
  }
  return table;
}

Table parity(int bits) {
  Table table(fmt::format("{}{}", kParity, bits), {});
  for (int bit = 0; bit < bits; ++bit) table.columns.emplace_back(fmt::format("x{}", bit + 1));
  table.columns.emplace_back("class");
  for (unsigned pattern = 0; pattern < 1U << bits; ++pattern) {
    for (int bit = 0; bit < bits; ++bit) {
      table.columns[bit].add_number((pattern >> bit & 1U) != 0 ? 1 : -1);
    }
    table.columns.back().add_number(std::popcount(pattern) % 2);
  }
  return table;
}

bool is_parity(std::string_view name) {
  return name.starts_with(kParity) && name.size() > kParity.size() &&
         std::ranges::all_of(name.substr(kParity.size()), is_digit);
}

}  // namespace

bool is_builtin_problem(std::string_view name) {
  return name == "spirals" || Figure::is_named_by(name) || is_parity(name);
}

Table builtin_problem(std::string_view name) {
  if (name == "spirals") return spirals();
  if (Figure::is_named_by(name)) return Figure(name).grid();
  const double bits = is_parity(name) ? parse_number(name.substr(kParity.size())).value_or(0) : 0;
  if (bits >= 2 && bits <= kMostParityBits) return parity(static_cast<int>(bits));
  throw InputError(
      fmt::format("{} is not a built-in problem; choose spirals, parity2 to parity{}, or a shape: "
                  "bar, cross or circle",
                  excerpt(name), kMostParityBits));
}

}  // namespace cascore
