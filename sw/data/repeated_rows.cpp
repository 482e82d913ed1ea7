#include "sw/data/repeated_rows.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <unordered_map>

#include "sw/data/column_kind.h"

namespace cascore {
namespace {

constexpr double kFewTwins = 0.1;
constexpr double kManyTwins = 2;

/// Equal for cells of one value, however they are spelled.
std::uint64_t value_of(const Column& column, std::size_t row) {
  if (column.is_missing(row)) return ~std::uint64_t{0};
  return column.is_text(row) ? column.identity(row)
                             : std::bit_cast<std::uint64_t>(column.number(row));
}

/// The chance that two rows agree in a column. Two measured amounts are not expected to.
double chance_of_agreeing(const Column& column, bool categorical, const Rows& rows) {
  std::unordered_map<std::uint64_t, std::size_t> counts;
  std::size_t pairs = 0;
  for (const std::size_t row : rows) {
    pairs += 2 * counts[value_of(column, row)]++ + 1;
    if (!categorical && counts.size() > kManyValues) return 0;
  }
  return static_cast<double>(pairs) / std::pow(rows.size(), 2);
}

/// How many twins a row would have if its inputs were drawn one by one.
double twins_by_chance(const Table& table, const Schema& schema, const Rows& rows) {
  auto twins = static_cast<double>(rows.size());
  for (const Schema::Input& input : schema.inputs) {
    if (twins < kFewTwins) break;
    twins *= chance_of_agreeing(table.columns[input.column], input.categorical, rows);
  }
  return twins;
}

double mean_twins(const std::vector<std::size_t>& numbered) {
  std::vector<std::size_t> counts(numbered.size());
  std::size_t pairs = 0;
  for (const std::size_t number : numbered) pairs += 2 * counts[number]++;
  return static_cast<double>(pairs) / static_cast<double>(numbered.size());
}

/// A step of a hash that lets every bit of a cell reach every bit of the result.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t cell) {
  constexpr std::uint64_t kOdd = 0x9E37'79B9'7F4A'7C15;
  hash ^= cell;
  for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 32) * kOdd;
  return hash;
}

}  // namespace

std::vector<std::size_t> number_repeats(const Table& table, const Schema& schema,
                                        const Rows& rows) {
  const double by_chance = twins_by_chance(table, schema, rows);
  if (by_chance >= kManyTwins) return {};
  // Rows that merely share a hash are held out together too, which does no harm.
  std::vector<std::uint64_t> hashes(rows.size());
  for (const Schema::Input& input : schema.inputs) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
      hashes[index] = mixed(hashes[index], value_of(table.columns[input.column], rows[index]));
    }
  }
  std::unordered_map<std::uint64_t, std::size_t> numbers(rows.size());
  std::vector<std::size_t> numbered;
  numbered.reserve(rows.size());
  for (const std::uint64_t hash : hashes) {
    numbered.push_back(numbers.try_emplace(hash, numbers.size()).first->second);
  }
  const bool are_chance = by_chance >= kFewTwins && mean_twins(numbered) < 2 * by_chance;
  return numbers.size() == rows.size() || are_chance ? std::vector<std::size_t>() : numbered;
}

}  // namespace cascore
