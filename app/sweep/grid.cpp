#include "app/sweep/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/run/settings.h"

namespace cascore {
namespace {

std::vector<std::string> values_of(const std::string& key, const std::string& list) {
  std::vector<std::string> values;
  std::istringstream items(list + ",");
  for (std::string item; std::getline(items, item, ',');) {
    const std::string value(trim(item));
    Choices().set(key, value);
    if (std::ranges::count(values, value) > 0) throw InputError(value + " is there twice");
    values.push_back(value);
  }
  return values;
}

}  // namespace

void Grid::vary(const std::string& axis) try {
  const std::size_t equals = axis.find('=');
  if (equals == std::string::npos) throw InputError("it has no values; write KEY=A,B,...");
  std::string key(trim(axis.substr(0, equals)));
  std::ranges::replace(key, '-', '_');
  if (std::ranges::count(keys, key) > 0) {
    throw InputError(key + " is varied already; give all its values in one list");
  }
  const std::vector<std::string> values = values_of(key, axis.substr(equals + 1));
  if (points.size() * values.size() > kMostPoints) {
    throw InputError(fmt::format("that makes {} points, and a sweep has at most {}",
                                 points.size() * values.size(), kMostPoints));
  }

  std::vector<Point> product;
  for (const Point& point : points) {
    for (const std::string& value : values) product.emplace_back(point).push_back(value);
  }
  keys.push_back(key);
  points = std::move(product);
} catch (const InputError& error) {
  throw InputError(fmt::format("--vary {}: {}", excerpt(axis), error.what()));
}

std::vector<std::string> Grid::assignments(const Point& point) const {
  std::vector<std::string> result;
  std::ranges::transform(keys, point, std::back_inserter(result),
                         [](const auto& key, const auto& value) { return key + "=" + value; });
  return result;
}

}  // namespace cascore
