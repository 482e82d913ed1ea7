#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sw/data/column.h"

namespace cascore {

/// Two disjoint parts of some rows, each in the original order.
struct RowSplit {
  Rows training;
  Rows held_out;
};

// Each function holds out about `fraction` (0 <= fraction < 1) of `rows`, and always leaves a row
// for training. A seed gives the same split on every machine.

/// Random rows, in proportion from each stratum; every stratum keeps a training row.
/// `strata` has a small number for each of `rows`. So has `twins`, unless it is empty: rows that
/// share one, which is below their count, stay together.
RowSplit hold_out_stratified(const Rows& rows, std::span<const std::size_t> strata, double fraction,
                             std::uint64_t seed, std::span<const std::size_t> twins = {});

RowSplit hold_out_last(const Rows& rows, double fraction);

/// Random whole groups. `groups` has a small number for each of `rows`.
RowSplit hold_out_groups(const Rows& rows, std::span<const std::size_t> groups, double fraction,
                         std::uint64_t seed);

}  // namespace cascore
