#pragma once

#include <cstddef>

#include "sw/data/schema.h"

namespace cascore {

/// Whether a column of many whole numbers or many texts nearly gives the target on its own, as the
/// id of a row or of a speaker does when it was handed out class by class. It is judged on a fixed
/// sample of `rows`, each of which must have its targets.
bool gives_target_away(const Table& table, const Schema& schema, const Rows& rows,
                       std::size_t column);

}  // namespace cascore
