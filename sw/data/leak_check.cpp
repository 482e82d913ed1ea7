#include "sw/data/leak_check.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cascore {
namespace {

constexpr std::size_t kSampledRows = 2000;
constexpr std::size_t kSmallestBin = 3;

/// Equal for equal cells, and in the order of the numbers.
using Key = std::pair<bool, double>;

Key key_of(const Column& column, std::size_t row) {
  const bool is_text = column.is_text(row);
  return {is_text, is_text ? static_cast<double>(column.text_index(row)) : column.number(row)};
}

/// The share of the scatter that bins explain, or 0 if chance does as well once in a thousand.
double share_beyond_chance(double total, double within, double rows, double bins) {
  constexpr double kSurprise = 5;
  if (bins < 2 || rows <= bins) return 0;
  const double noise = within / (rows - bins);
  const double chance =
      bins - 1 + 2 * std::sqrt(kSurprise * (bins - 1) * rows / (rows - bins)) + 2 * kSurprise;
  return total - within > chance * noise ? 1 - noise * (rows - 1) / total : 0;
}

}  // namespace

LeakCheck::LeakCheck(const Table& table, const Schema& schema, const Rows& rows)
    : has_classes_(schema.task == Task::kClassify && schema.targets.size() == 1) {
  for (std::size_t index = 0; index < rows.size(); index += rows.size() / kSampledRows + 1) {
    sample_.push_back(rows[index]);
  }
  for (const std::size_t target : schema.targets) {
    std::vector<Key> keys;
    for (const std::size_t row : sample_) keys.push_back(key_of(table.columns[target], row));
    std::vector<Key> sorted = keys;
    std::ranges::sort(sorted);
    std::vector<std::size_t>& ranks = ranks_.emplace_back();
    for (const Key& key : keys)
      ranks.push_back(std::ranges::lower_bound(sorted, key) - sorted.begin());
  }
}

double LeakCheck::scatter(std::span<const std::size_t> places) const {
  const auto count = static_cast<double>(places.size());
  if (has_classes_) {
    std::vector<std::size_t> classes;
    classes.reserve(places.size());
    for (const std::size_t place : places) classes.push_back(ranks_[0][place]);
    std::ranges::sort(classes);
    double alike_pairs = 0;
    for (auto first = classes.begin(); first != classes.end();) {
      const auto last = std::upper_bound(first, classes.end(), *first);
      alike_pairs += std::pow(last - std::exchange(first, last), 2);
    }
    return count - alike_pairs / count;
  }
  double total = 0;
  for (const std::vector<std::size_t>& ranks : ranks_) {
    double sum = 0;
    for (const std::size_t place : places) {
      sum += static_cast<double>(ranks[place]);
      total += static_cast<double>(ranks[place] * ranks[place]);
    }
    total -= sum * sum / count;
  }
  return total;
}

double LeakCheck::share_told_by(const Column& column) const {
  const auto key = [&](std::size_t place) { return key_of(column, sample_[place]); };
  std::vector<std::size_t> sorted;
  for (std::size_t place = 0; place < sample_.size(); ++place) {
    if (!column.is_missing(sample_[place])) sorted.push_back(place);
  }
  if (sorted.empty()) return 0;
  std::ranges::sort(sorted, {}, key);

  const double total = scatter(sorted);
  const auto share_of_bins = [&](std::size_t size) {
    double within = 0;
    double bins = 0;
    for (std::span<const std::size_t> rest = sorted; !rest.empty(); ++bins) {
      std::size_t end = std::min(size, rest.size());
      while (end < rest.size() && key(rest[end]) == key(rest[end - 1])) ++end;
      within += scatter(rest.first(end));
      rest = rest.subspan(end);
    }
    return share_beyond_chance(total, within, static_cast<double>(sorted.size()), bins);
  };
  // Texts have no order, so each is a bin. Numbers are tried in coarse bins and in fine ones.
  if (!column.texts().empty()) return share_of_bins(1);
  double share = 0;
  for (std::size_t size = kSmallestBin; size < sorted.size(); size *= 2) {
    share = std::max(share, share_of_bins(size));
  }
  return share;
}

}  // namespace cascore
