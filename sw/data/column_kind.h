#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

#include "sw/data/table.h"

namespace cascore {

/// With no more different values than this, a column is too small to judge by its variety.
inline constexpr std::size_t kFewValues = 8;

/// With more than this, its values are amounts or ids rather than codes or classes.
inline constexpr std::size_t kManyValues = 20;

/// What the cells of a column look like, taken together.
struct ColumnKind {
  enum class Content {
    kEmpty,
    kNumbers,
    kCategories,
    kTextDates,      ///< or times of day
    kFaultyNumbers,  ///< numbers spoilt by a stray word, units or thousands marks
  };

  Content content = Content::kEmpty;
  std::size_t texts = 0;  ///< cells that are texts
  std::size_t first_text_row = 0;

  // Of the cells that are numbers:
  std::size_t numbers = 0;
  std::size_t different_numbers = 0;  ///< counted until there are more than kManyValues
  bool whole = true;
  std::size_t rises = 0;  ///< from one to the next
  std::size_t falls = 0;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();

  [[nodiscard]] bool is_sorted() const { return (rises == 0) != (falls == 0); }
};

ColumnKind find_kind(const Column& column);

/// Whether all numbers are days of 1900 to 2099, as 20240301, perhaps with 0830 or 083000 behind.
bool holds_packed_dates(const Column& column, const ColumnKind& kind);

/// Texts that seldom repeat, or a few remarks in a column that is otherwise empty.
bool holds_free_text(const Column& column, const ColumnKind& kind);

/// Whether no number occurs twice.
bool never_repeats(const Column& column);

/// Throws the InputError for a text where a number is needed; `advice` may add a way out.
[[noreturn]] void refuse_text_cell(const Table& table, std::size_t row, std::size_t column,
                                   std::string_view advice = "");

}  // namespace cascore
