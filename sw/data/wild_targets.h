#pragma once

#include <cstddef>
#include <vector>

#include "sw/data/schema.h"

namespace cascore {

struct Cell {
  std::size_t row = 0;
  std::size_t column = 0;
};

/// The targets of a regression that are slips or markers such as -9999, in the table's order. They
/// are few, lie further out than the tail of the others could reach, and no input accounts for
/// them. Each of `rows` must have its targets.
std::vector<Cell> find_wild_targets(const Table& table, const Schema& schema, const Rows& rows);

}  // namespace cascore
