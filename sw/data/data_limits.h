#pragma once

#include <cstddef>

namespace cascore {

// What the data layer accepts. Each limit is checked as soon as it is passed.

inline constexpr std::size_t kMaxFileBytes = std::size_t{4} << 30;
inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;

inline constexpr std::size_t kMaxColumns = 10'000;

/// Inputs of a net that is to be trained, once categories are spread out. The normal equations grow
/// with their square, and the solution with their cube.
inline constexpr std::size_t kMaxInputs = 4'096;

/// Rows times columns, both of a table and of its encoded form.
inline constexpr std::size_t kMaxCells = 500'000'000;

/// Different texts in one column, used or not.
inline constexpr std::size_t kMaxTexts = 4'000'000;

/// Categories of an input column, and classes of a target.
inline constexpr std::size_t kMaxCategories = 1'000;

}  // namespace cascore
