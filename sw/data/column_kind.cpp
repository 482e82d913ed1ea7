#include "sw/data/column_kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <regex>
#include <set>
#include <unordered_set>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"

namespace cascore {
namespace {

/// std::regex recurses for each byte.
constexpr std::size_t kMostMatchedBytes = 48;

ColumnKind take_census(const Column& column) {
  ColumnKind kind;
  std::set<double> different;
  double previous = std::numeric_limits<double>::quiet_NaN();
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.is_number(row)) {
      const double number = column.number(row);
      ++kind.numbers;
      if (different.size() <= kManyValues && number != previous) different.insert(number);
      kind.whole = kind.whole && number == std::trunc(number);
      kind.rises += number > previous ? 1 : 0;
      kind.falls += number < previous ? 1 : 0;
      previous = number;
      kind.least = std::min(kind.least, number);
      kind.greatest = std::max(kind.greatest, number);
    } else if (column.is_text(row) && kind.texts++ == 0) {
      kind.first_text_row = row;
    }
  }
  kind.different_numbers = different.size();
  return kind;
}

/// Whether nearly all of the first different texts match a pattern.
bool texts_match(const Column& column, const std::regex& pattern) {
  const auto texts =
      std::span(column.texts()).first(std::min<std::size_t>(column.texts().size(), 50));
  const std::size_t matches = std::ranges::count_if(texts, [&](const std::string& text) {
    return text.size() <= kMostMatchedBytes && std::regex_match(text, pattern);
  });
  return 10 * matches >= 9 * texts.size();
}

bool holds_times(const Column& column) {
  static const std::regex time(
      R"((\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|\d{4}-(0\d|1[0-2])|)"
      R"(\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9} \d\d?,? \d{4})([T ,].*)?|\d\d?:\d\d\b.*|)"
      R"((Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*[- ](\d\d|\d{4}))");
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
bool mixes_codes(const Column& column, const ColumnKind& kind) {
  if (kind.texts >= 9 * kind.numbers) return true;
  const bool texts_are_common =
      kind.texts >= 3 * column.texts().size() && 10 * kind.texts >= kind.numbers;
  static const std::regex spoilt(R"([-+]?(nan|inf|infinity|[\d.]+e\+?\d+)|#.*[!?])",
                                 std::regex::icase);
  return texts_are_common && kind.whole && !texts_match(column, spoilt) &&
         kind.different_numbers <= kManyValues;
}

}  // namespace

ColumnKind find_kind(const Column& column) {
  using Content = ColumnKind::Content;
  ColumnKind kind = take_census(column);
  if (kind.texts == 0) {
    kind.content = kind.numbers == 0 ? Content::kEmpty : Content::kNumbers;
  } else if (kind.texts > kind.numbers && holds_times(column)) {
    kind.content = Content::kTextDates;
  } else if (holds_dressed_numbers(column) || !mixes_codes(column, kind)) {
    kind.content = Content::kFaultyNumbers;
  } else {
    kind.content = Content::kCategories;
  }
  return kind;
}

bool holds_packed_dates(const Column& column, const ColumnKind& kind) {
  for (const double clock : {1.0, 1e4, 1e6}) {
    if (!kind.whole || kind.least < 19e6 * clock || kind.greatest >= 21e6 * clock) continue;
    for (std::size_t row = 0; row < column.size(); ++row) {
      if (!column.is_number(row)) continue;
      const auto date = static_cast<unsigned>(column.number(row) / clock);
      if (!(std::chrono::month(date / 100 % 100) / std::chrono::day(date % 100)).ok()) return false;
    }
    return true;
  }
  return false;
}

bool holds_free_text(const Column& column, const ColumnKind& kind) {
  const std::size_t different = column.texts().size();
  const bool few_remarks =
      kind.numbers == 0 && different == kind.texts && 4 * kind.texts < column.size();
  return few_remarks || (different > kFewValues && 2 * different > kind.texts);
}

bool never_repeats(const Column& column) {
  std::unordered_set<double> seen;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.is_number(row) && !seen.insert(column.number(row)).second) return false;
  }
  return true;
}

void refuse_text_cell(const Table& table, std::size_t row, std::size_t column,
                      std::string_view advice) {
  throw InputError(fmt::format(
      "{}: {} is not a finite number; write a plain number up to 3.4e38, with the file's own "
      "decimal mark and no units or thousands marks, or NA for a missing value{}",
      table.place(row, column), excerpt(table.columns[column].label(row)), advice));
}

}  // namespace cascore
