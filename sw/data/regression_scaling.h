#pragma once

#include <span>

#include "sw/data/encoding.h"

/// How whole-net descent scales a regression. Each function changes an encoding that was learned
/// from these training rows, and leaves a classification alone.
namespace cascore {

/// Gives the targets a deviation of one half, or less if one would lie beyond 2. Descent that
/// takes single rows needs errors of a known size.
void scale_targets_by_deviation(const Table& table, std::span<const std::size_t> rows,
                                Encoding& encoding);

/// Makes room for the tail of each input along which a plane through the other rows still holds.
/// One input alone may not show that, if the others explain far more of the target.
void keep_linear_tails(const Table& table, std::span<const std::size_t> rows, Encoding& encoding);

}  // namespace cascore
