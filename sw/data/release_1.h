#pragma once

#include <cstdint>

#include "sw/data/problem.h"

// A checkpoint of format version 1 holds only a hash of its rows, so they must be made again as the
// first release made them. All that has changed since then is undone here, and nowhere else.
namespace cascore::release_1 {

Problem load_problem(const DataOptions& options);

Prepared prepare(const Problem& problem, PrepareOptions options, std::uint64_t seed);

}  // namespace cascore::release_1
