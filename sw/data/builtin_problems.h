#pragma once

#include <string_view>

#include "sw/data/table.h"

namespace cascore {

/// Whether `name` is `spirals`, `parity` followed by a number, or a shape such as `cross`.
bool is_builtin_problem(std::string_view name);

/// A built-in problem; its last column, `class`, is 0 or 1. Throws InputError for other names.
Table builtin_problem(std::string_view name);

}  // namespace cascore
