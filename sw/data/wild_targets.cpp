#include "sw/data/wild_targets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "sw/data/cell_text.h"
#include "sw/data/column_kind.h"

namespace cascore {
namespace {

/// The fewest ordinary values by which a tail can be judged.
constexpr std::size_t kShortestTail = 8;

struct Value {
  double distance = 0;  // from the median
  double number = 0;
  std::size_t row = 0;
};
using Values = std::span<const Value>;

/// Such as 999 and -9999.9.
bool is_all_nines(double number) {
  return std::abs(number) >= 99 &&
         format_number(number).find_first_not_of("-.9") == std::string::npos;
}

/// All nines, or an end of a 16-bit or 32-bit integer.
bool is_marker(double number) {
  return is_all_nines(number) ||
         std::ranges::any_of(std::array{0x1p15, 0x1p16, 0x1p31, 0x1p32}, [&](double end) {
           return std::abs(number) == end || std::abs(number) == end - 1;
         });
}

/// The values of a column, from the farthest inwards.
std::vector<Value> by_distance(const Column& column, const Rows& rows) {
  std::vector<Value> values;
  for (const std::size_t row : rows) values.push_back({0, column.number(row), row});
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle, {}, &Value::number);
  const double median = middle->number;
  for (Value& value : values) value.distance = std::abs(value.number - median);
  std::ranges::sort(values, std::greater(), &Value::distance);
  return values;
}

/// Whether the first `count` values lie beyond a gap that the tail of the rest would hardly leave.
bool stand_apart(Values values, std::size_t count) {
  constexpr double kLeastRatio = 4;
  constexpr double kSurprise = 7;
  if (count + kShortestTail >= values.size()) return false;
  const double ratio = values[count - 1].distance / values[count].distance;
  if (!(ratio > kLeastRatio)) return false;

  Values tail = values.subspan(count);
  const auto off_median =
      std::ranges::count_if(tail, [](const Value& v) { return v.distance > 0; });
  if (std::cmp_less_equal(off_median, kShortestTail)) return false;
  tail = tail.first(std::max<std::size_t>(off_median / 10, kShortestTail) + 1);
  // Hill's estimate. In a tail so heavy, the logarithm of this ratio averages heaviness / count.
  double heaviness = 0;
  for (const Value& value : tail) heaviness += std::log(value.distance / tail.back().distance);
  heaviness /= static_cast<double>(tail.size() - 1);
  return std::log(ratio) * static_cast<double>(count) > kSurprise * heaviness;
}

struct Range {
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();
};

/// Texts are placed by their first appearance. A missing cell gives NaN, which is in no range.
double place_of(const Column& column, std::size_t row) {
  if (column.is_missing(row)) return std::numeric_limits<double>::quiet_NaN();
  return column.is_text(row) ? static_cast<double>(column.text_index(row)) : column.number(row);
}

Range range_of(const Column& column, Values values) {
  Range range;
  for (const Value& value : values) {
    range.least = std::fmin(range.least, place_of(column, value.row));
    range.greatest = std::fmax(range.greatest, place_of(column, value.row));
  }
  return range;
}

/// Whether an input sets the far rows apart: they lie well outside the range of the others, or
/// closer together than chance would put them in any of so many inputs.
bool accounts_for(const Column& input, std::size_t inputs, Values far, Values others) {
  constexpr double kChance = 0.003;
  const Range theirs = range_of(input, far);
  const Range usual = range_of(input, others);
  if (theirs.least > theirs.greatest || usual.least > usual.greatest) return false;
  const double margin = (usual.greatest - usual.least) / 2;
  if (theirs.least > usual.greatest + margin || theirs.greatest < usual.least - margin) return true;

  const auto is_among = [&](const Value& value) {
    const double place = place_of(input, value.row);
    return place >= theirs.least && place <= theirs.greatest;
  };
  const auto count = static_cast<double>(std::ranges::count_if(far, is_among));
  const double share = (static_cast<double>(std::ranges::count_if(others, is_among)) + count) /
                       static_cast<double>(others.size() + far.size());
  return count * std::pow(share, count - 1) * static_cast<double>(inputs) < kChance;
}

bool are_wild(const Table& table, const Schema& schema, Values far, Values others) {
  // Many far values are a part of the data, unless they are one and the same.
  constexpr std::size_t kRowsForEachSlip = 10;
  // One or two rows teach nothing of where they lie, and from here they leave the rest no bits.
  constexpr double kRuinousRatio = 64;
  if (std::ranges::all_of(far, is_marker, &Value::number)) return true;
  if (far.size() <= 2 && far.back().distance > kRuinousRatio * others.front().distance) return true;
  const bool alike = far.front().number == far.back().number;
  if (!alike && far.size() > 2 && far.size() * kRowsForEachSlip > others.size()) return false;
  return std::ranges::none_of(schema.inputs, [&](const Schema::Input& input) {
    const Column& column = table.columns[input.column];
    // A clock would account for any burst.
    return accounts_for(column, schema.inputs.size(), far, others) &&
           (!alike || far.size() <= 1 || !find_kind(column).is_sorted());
  });
}

/// Among large amounts, -9999 is not far out, but it is the only one below zero.
void take_negative_markers(std::vector<Value>& values, Rows& wild) {
  const double least = std::ranges::min(values, {}, &Value::number).number;
  const auto is_least = [&](const Value& value) { return value.number == least; };
  const auto positives = std::ranges::count_if(values, [](const Value& v) { return v.number > 0; });
  const bool alone = std::ranges::all_of(
      values, [&](const Value& value) { return value.number >= 0 || is_least(value); });
  if (least >= 0 || !is_all_nines(least) || !alone || std::cmp_less(positives, kShortestTail))
    return;
  for (const Value& value : values) {
    if (is_least(value)) wild.push_back(value.row);
  }
  std::erase_if(values, is_least);
}

Rows wild_rows(const Table& table, const Schema& schema, const Column& target, const Rows& rows) {
  Rows wild;
  std::vector<Value> values = by_distance(target, rows);
  take_negative_markers(values, wild);
  // Each gap closes a group of far values, which is judged on its own.
  std::size_t first = 0;
  for (std::size_t count = 1; count <= values.size() / 3; ++count) {
    if (!stand_apart(values, count)) continue;
    const Values far = Values(values).first(count).subspan(std::exchange(first, count));
    if (!are_wild(table, schema, far, Values(values).subspan(count))) continue;
    for (const Value& value : far) wild.push_back(value.row);
  }
  return wild;
}

}  // namespace

std::vector<Cell> find_wild_targets(const Table& table, const Schema& schema, const Rows& rows) {
  std::vector<Cell> cells;
  if (schema.task != Task::kRegress || rows.empty()) return cells;
  for (const std::size_t target : schema.targets) {
    for (const std::size_t row : wild_rows(table, schema, table.columns[target], rows)) {
      cells.push_back({row, target});
    }
  }
  std::ranges::stable_sort(cells, {}, &Cell::row);
  return cells;
}

}  // namespace cascore
