#include "sw/data/column_kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <regex>
#include <set>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"

namespace cascore {
namespace {

/// With no more different values than this, a column is too small to judge by its variety.
constexpr std::size_t kFewValues = 8;

struct Census {
  std::size_t numbers = 0;
  std::size_t texts = 0;
  std::size_t first_text_row = 0;
  bool whole = true;
  bool never_falls = true;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();
};

Census take_census(const Column& column) {
  Census census;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.is_number(row)) {
      const double number = column.number(row);
      ++census.numbers;
      census.whole = census.whole && number == std::trunc(number);
      census.never_falls = census.never_falls && number >= census.greatest;
      census.least = std::min(census.least, number);
      census.greatest = std::max(census.greatest, number);
    } else if (column.is_text(row) && census.texts++ == 0) {
      census.first_text_row = row;
    }
  }
  return census;
}

/// The count of different numbers, which ends once it is past `most`.
std::size_t count_different_numbers(const Column& column, std::size_t most) {
  std::set<double> seen;
  for (std::size_t row = 0; row < column.size() && seen.size() <= most; ++row) {
    if (column.is_number(row)) seen.insert(column.number(row));
  }
  return seen.size();
}

/// Whether nearly all of the first different texts match a pattern.
bool texts_match(const Column& column, const std::regex& pattern) {
  constexpr std::size_t kMostBytes = 48;
  const auto texts =
      std::span(column.texts()).first(std::min<std::size_t>(column.texts().size(), 50));
  const std::size_t matches = std::ranges::count_if(texts, [&](const std::string& text) {
    return text.size() <= kMostBytes && std::regex_match(text, pattern);
  });
  return 10 * matches >= 9 * texts.size();
}

bool holds_times(const Column& column) {
  static const std::regex time(
      R"((\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|\d{4}-(0\d|1[0-2])|)"
      R"(\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9} \d\d?,? \d{4})([T ,].*)?|\d\d?:\d\d\b.*)");
  return texts_match(column, time);
}

/// Such as `1,234.5`, `$12`, `(3.5)` and `7 kg`; but a few like `1st` and `2nd` are categories.
bool holds_dressed_numbers(const Column& column) {
  static const std::regex dressed(R"([^A-Za-z0-9<>]{0,5}\d([\d.,' ]|[^ -~])*[^\d]{0,8})");
  static const std::regex with_mark(R"(.*\d[.,]\d.*)");
  return texts_match(column, dressed) &&
         (column.texts().size() > kFewValues || texts_match(column, with_mark));
}

/// Codes such as 1, 2, 3 and `4+` mix numbers with texts, but each text is common.
bool mixes_codes(const Column& column, const Census& census) {
  constexpr std::size_t kMostCodes = 20;
  if (census.texts >= 9 * census.numbers) return true;
  const bool texts_are_common =
      census.texts >= 3 * column.texts().size() && 10 * census.texts >= census.numbers;
  static const std::regex spoilt(R"([-+]?(nan|inf|infinity|[\d.]+e\+?\d+)|#.*[!?])",
                                 std::regex::icase);
  return texts_are_common && census.whole && !texts_match(column, spoilt) &&
         count_different_numbers(column, kMostCodes) <= kMostCodes;
}

/// Whether the numbers are a run such as 1..N, each once, in any order.
bool counts_rows(const Column& column, const Census& census) {
  if (!census.whole || census.numbers <= kFewValues ||
      census.greatest - census.least + 1 != static_cast<double>(census.numbers)) {
    return false;
  }
  std::vector<bool> seen(census.numbers);
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.is_number(row))
      seen[static_cast<std::size_t>(column.number(row) - census.least)] = true;
  }
  return std::ranges::find(seen, false) == seen.end();
}

bool is_named_like_id(const std::string& name) {
  constexpr std::array<std::string_view, 6> kNames = {"id", "idx",   "index",
                                                      "#",  "rowid", "unnamed: 0"};
  const std::string lowered = lower_case(name);
  return std::ranges::find(kNames, lowered) != kNames.end() || lowered.ends_with("_id") ||
         lowered.ends_with(" id") || lowered.ends_with("-id") || name.ends_with("Id") ||
         (name.ends_with("ID") && name.size() > 2 && name[name.size() - 3] >= 'a');
}

std::string_view doubt_about_numbers(const Column& column, const Census& census) {
  constexpr double kUnixTimeIn1990 = 6.3e8;
  const std::string name = lower_case(column.name());
  const bool sorted_unix_times = census.never_falls && census.least > kUnixTimeIn1990 &&
                                 count_different_numbers(column, kFewValues) > kFewValues;
  if (name.ends_with("timestamp") || name == "date" || name.ends_with("_date") ||
      name == "datetime" || sorted_unix_times) {
    return "dates or times";
  }
  if (counts_rows(column, census)) return "row numbers";
  if (census.whole && is_named_like_id(column.name())) return "ids";
  return "";
}

}  // namespace

ColumnKind find_kind(const Column& column) {
  using Content = ColumnKind::Content;
  const Census census = take_census(column);
  ColumnKind kind;
  kind.whole = census.whole;
  if (census.texts == 0) {
    if (census.numbers == 0) return kind;
    kind.content = Content::kNumbers;
    kind.never_falls = census.never_falls;
    kind.unfit_as_input = doubt_about_numbers(column, census);
    return kind;
  }

  kind.content = Content::kCategories;
  const std::size_t different = column.texts().size();
  if (census.texts > census.numbers && holds_times(column)) {
    kind.unfit_as_input = "dates or times";
  } else if (holds_dressed_numbers(column) || !mixes_codes(column, census)) {
    kind.content = Content::kFaultyNumbers;
    kind.faulty_row = census.first_text_row;
  } else if ((different > kFewValues && 2 * different > census.texts) ||
             is_named_like_id(column.name())) {
    kind.unfit_as_input = "ids or free text";
  }
  return kind;
}

void refuse_text_cell(const Table& table, std::size_t row, std::size_t column,
                      std::string_view advice) {
  throw InputError(fmt::format(
      "{}: {} is not a finite number; write a plain number up to 3.4e38, with the file's own "
      "decimal mark and no units or thousands marks, or NA for a missing value{}",
      table.place(row, column), excerpt(table.columns[column].label(row)), advice));
}

}  // namespace cascore
