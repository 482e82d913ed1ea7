#pragma once

#include <cstddef>
#include <vector>

#include "sw/data/schema.h"

namespace cascore {

/// Numbers `rows` so that those with the same inputs share a number. A copy of a training row would
/// only measure the net's memory, so copies must be held out together.
///
/// The result is empty if no row repeats, or if the inputs have so few combinations that rows are
/// bound to, as in a truth table: later rows will then be repeats too.
std::vector<std::size_t> number_repeats(const Table& table, const Schema& schema, const Rows& rows);

}  // namespace cascore
