#include "sw/data/leak_check.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "sw/learn/random_stream.h"

namespace cascore {
namespace {

constexpr std::size_t kSampledRows = 2000;
constexpr std::size_t kManyValues = 20;

/// Neighbours in the column that differ this many times less than strangers do give the target
/// away.
constexpr double kCloser = 10;

/// Equal for equal cells, and in the order of the numbers.
std::pair<bool, double> key_of(const Column& column, std::size_t row) {
  const bool is_text = column.is_text(row);
  return {is_text, is_text ? static_cast<double>(column.text_index(row)) : column.number(row)};
}

/// Rows from all over the table that have a value in the column, in an order unlike the file's.
Rows sample_of(const Column& column, const Rows& rows) {
  std::multimap<std::uint32_t, std::size_t> shuffled;
  for (std::size_t index = 0; index < rows.size(); index += rows.size() / kSampledRows + 1) {
    if (!column.is_missing(rows[index])) shuffled.emplace(random_state_for(index), rows[index]);
  }
  Rows sample;
  for (const auto& [place, row] : shuffled) sample.push_back(row);
  return sample;
}

double difference(const Table& table, const Schema& schema, std::size_t row, std::size_t other) {
  double sum = 0;
  for (const std::size_t target : schema.targets) {
    const auto first = key_of(table.columns[target], row);
    const auto second = key_of(table.columns[target], other);
    const double step = first.second - second.second;
    sum += schema.task == Task::kRegress ? step * step : static_cast<double>(first != second);
  }
  return sum;
}

}  // namespace

bool gives_target_away(const Table& table, const Schema& schema, const Rows& rows,
                       std::size_t column) {
  const auto key = [&](std::size_t row) { return key_of(table.columns[column], row); };
  const Rows strangers = sample_of(table.columns[column], rows);
  Rows sorted = strangers;
  std::ranges::stable_sort(sorted, {}, key);

  std::size_t values = 1;
  std::size_t pairs = 0;
  double among_neighbours = 0;
  double among_strangers = 0;
  for (std::size_t index = 1; index < sorted.size(); ++index) {
    const bool is_new = key(sorted[index]) != key(sorted[index - 1]);
    values += is_new ? 1 : 0;
    if (is_new && table.columns[column].is_text(sorted[index])) continue;  // texts have no order
    ++pairs;
    among_neighbours += difference(table, schema, sorted[index - 1], sorted[index]);
    among_strangers += difference(table, schema, strangers[index - 1], strangers[index]);
  }
  return values > kManyValues && pairs > kManyValues &&
         kCloser * among_neighbours < among_strangers;
}

}  // namespace cascore
