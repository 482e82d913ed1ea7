#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sw/data/table.h"

namespace cascore {

/// What the cells of a column look like, taken together.
struct ColumnKind {
  enum class Content {
    kEmpty,
    kNumbers,
    kCategories,
    kFaultyNumbers,  ///< numbers spoilt by a stray word, units or thousands marks
  };

  Content content = Content::kEmpty;
  bool whole = false;               ///< all its numbers are whole
  std::size_t faulty_row = 0;       ///< of kFaultyNumbers: the first cell that is not a number
  std::string_view unfit_as_input;  ///< what it seems to hold instead of a measurement, or empty
  std::string_view doubt;           ///< a weaker sign of an id or a time, or empty
};

ColumnKind find_kind(const Column& column);

/// Throws the InputError for a text where a number is needed; `advice` may add a way out.
[[noreturn]] void refuse_text_cell(const Table& table, std::size_t row, std::size_t column,
                                   std::string_view advice = "");

}  // namespace cascore
