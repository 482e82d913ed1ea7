#include "sw/data/holdout.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace cascore {
namespace {

/// 0..count-1 in random order. The standard fixes the output of the engine, but neither that of
/// std::shuffle nor that of the distributions.
std::vector<std::size_t> shuffled_indices(std::size_t count, std::uint64_t seed) {
  std::vector<std::size_t> order(count);
  std::ranges::iota(order, 0);
  std::mt19937_64 random(seed);
  for (std::size_t left = count; left > 1; --left) {
    std::swap(order[left - 1], order[random() % left]);
  }
  return order;
}

std::size_t share_of(std::size_t count, double fraction) {
  return static_cast<std::size_t>(std::llround(static_cast<double>(count) * fraction));
}

/// How often each number from 0 to the greatest occurs.
std::vector<std::size_t> count_members(std::span<const std::size_t> numbers) {
  std::vector<std::size_t> counts(numbers.empty() ? 0 : std::ranges::max(numbers) + 1);
  for (const std::size_t number : numbers) ++counts[number];
  return counts;
}

template <typename IsHeldOut>
RowSplit divide(const Rows& rows, IsHeldOut is_held_out) {
  RowSplit split;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    (is_held_out(i) ? split.held_out : split.training).push_back(rows[i]);
  }
  return split;
}

}  // namespace

RowSplit hold_out_stratified(const Rows& rows, std::span<const std::size_t> strata, double fraction,
                             std::uint64_t seed, std::span<const std::size_t> twins) {
  // Rounding the running total keeps both each stratum and the whole close to the fraction.
  std::vector<std::size_t> left = count_members(strata);
  std::vector<std::size_t> keeps;
  std::size_t seen = 0;
  for (const std::size_t size : left) {
    keeps.push_back(size - (share_of(seen + size, fraction) - share_of(seen, fraction)));
    seen += size;
  }
  std::vector<bool> held_out(rows.size());
  std::vector<std::vector<std::size_t>> sets(twins.size());
  for (std::size_t i = 0; i < twins.size(); ++i) sets[twins[i]].push_back(i);
  for (const std::size_t i : shuffled_indices(rows.size(), seed)) {
    const auto members =
        twins.empty() ? std::span(&i, 1) : std::span<const std::size_t>(sets[twins[i]]);
    if (members.front() != i) continue;  // each set has one chance, however large it is
    for (const std::size_t member : members) --left[strata[member]];
    const bool takes = std::ranges::all_of(members, [&](std::size_t member) {
      const std::size_t stratum = strata[member];
      const bool comes_closer = 2 * left[stratum] + members.size() >= 2 * keeps[stratum];
      return comes_closer && left[stratum] > 0;
    });
    for (const std::size_t member : members) {
      held_out[member] = takes;
      if (!takes) ++left[strata[member]];
    }
  }
  return divide(rows, [&](std::size_t i) { return held_out[i]; });
}

RowSplit hold_out_last(const Rows& rows, double fraction) {
  const std::size_t kept = rows.size() - share_of(rows.size(), fraction);
  return divide(rows, [&](std::size_t i) { return i > 0 && i >= kept; });
}

RowSplit hold_out_groups(const Rows& rows, std::span<const std::size_t> groups, double fraction,
                         std::uint64_t seed) {
  const std::vector<std::size_t> sizes = count_members(groups);
  const std::size_t wanted = share_of(rows.size(), fraction);
  std::vector<bool> held_out(sizes.size());
  std::size_t taken = 0;
  const auto take = [&](std::size_t group) {
    held_out[group] = true;
    taken += sizes[group];
  };
  std::vector<std::size_t> order = shuffled_indices(sizes.size(), seed);
  std::erase_if(order, [&](std::size_t group) { return sizes[group] == 0; });
  for (const std::size_t group : order) {
    const bool comes_closer = 2 * taken + sizes[group] < 2 * wanted;
    if (comes_closer && taken + sizes[group] < rows.size()) take(group);
  }
  if (taken == 0 && wanted > 0 && order.size() > 1) {
    take(std::ranges::min(order, {}, [&](std::size_t group) { return sizes[group]; }));
  }
  return divide(rows, [&](std::size_t i) { return held_out[groups[i]]; });
}

}  // namespace cascore
