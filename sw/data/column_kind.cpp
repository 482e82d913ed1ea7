#include "sw/data/column_kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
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

/// std::regex recurses for each byte.
constexpr std::size_t kMostMatchedBytes = 48;

constexpr double kUnixTimeIn1990 = 6.3e8;
constexpr double kUnixTimeIn2100 = 4.1e9;

struct Census {
  std::size_t numbers = 0;
  std::size_t texts = 0;
  std::size_t first_text_row = 0;
  bool whole = true;
  std::size_t rises = 0;  // from one number to the next
  std::size_t falls = 0;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();

  [[nodiscard]] bool is_sorted() const { return (rises == 0) != (falls == 0); }
};

Census take_census(const Column& column) {
  Census census;
  double previous = std::numeric_limits<double>::quiet_NaN();
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.is_number(row)) {
      const double number = column.number(row);
      ++census.numbers;
      census.whole = census.whole && number == std::trunc(number);
      census.rises += number > previous ? 1 : 0;
      census.falls += number < previous ? 1 : 0;
      previous = number;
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

/// A name that a measurement may have too, such as `record`, or `userid` beside `lipid`.
bool is_named_loosely_like_id(const std::string& name) {
  static const std::regex loose(R"(id[-_ ].*|.*id|n[or]\.?|row|record|key|serial)",
                                std::regex::icase);
  return name.size() <= kMostMatchedBytes && std::regex_match(name, loose);
}

bool is_named_like_date(const std::string& name) {
  const std::string lowered = lower_case(name);
  return lowered == "date" || lowered == "datetime" || lowered.ends_with("timestamp") ||
         lowered.ends_with("_date") || lowered.ends_with(" date") || name.ends_with("Date");
}

bool is_named_like_time(const std::string& name) {
  static const std::regex time(R"((time|date)([-_ (\[].*)?|.*[-_ ]at)", std::regex::icase);
  return name.size() <= kMostMatchedBytes && std::regex_match(name, time);
}

/// Whether all numbers are days of 1900 to 2099, as 20240301, perhaps with 0830 or 083000 behind.
bool holds_packed_dates(const Column& column, const Census& census) {
  for (const double clock : {1.0, 1e4, 1e6}) {
    if (!census.whole || census.least < 19e6 * clock || census.greatest >= 21e6 * clock) continue;
    for (std::size_t row = 0; row < column.size(); ++row) {
      if (!column.is_number(row)) continue;
      const auto date = static_cast<unsigned>(column.number(row) / clock);
      if (!(std::chrono::month(date / 100 % 100) / std::chrono::day(date % 100)).ok()) return false;
    }
    return true;
  }
  return false;
}

/// In seconds, or in their thousandths, millionths or billionths.
bool spans_unix_times(const Census& census) {
  return std::ranges::any_of(std::array{1.0, 1e3, 1e6, 1e9}, [&](double ticks) {
    return census.least > kUnixTimeIn1990 * ticks && census.greatest < kUnixTimeIn2100 * ticks;
  });
}

std::string_view why_numbers_are_unfit(const Column& column, const Census& census) {
  constexpr std::size_t kSurelyMany = 1000;
  const auto has_more_values_than = [&](std::size_t count) {
    return count_different_numbers(column, count) > count;
  };
  const bool counts_time =
      (census.is_sorted() && census.least > kUnixTimeIn1990) || holds_packed_dates(column, census);
  if (is_named_like_date(column.name()) || (counts_time && has_more_values_than(kFewValues))) {
    return "dates or times";
  }
  if (counts_rows(column, census)) return "row numbers";
  if (!census.whole) return "";
  const bool is_id =
      is_named_like_id(column.name()) ||
      (is_named_loosely_like_id(column.name()) &&
       has_more_values_than(std::clamp(census.numbers - 1, kFewValues, kSurelyMany)));
  return is_id ? "ids" : "";
}

/// An id with gaps or repeats cannot be told from a measurement that the rows are sorted by.
std::string_view doubt_about_numbers(const Column& column, const Census& census) {
  constexpr std::size_t kFewSteps = 9;
  const std::size_t steps = census.rises + census.falls;
  if (steps <= kFewSteps) return "";
  // The slow axis of a grid is sorted too, but seldom steps.
  if (census.is_sorted() && (census.whole || 2 * steps > census.numbers)) {
    return census.rises > 0 ? "it rises with the row order" : "it falls with the row order";
  }
  if (spans_unix_times(census)) return "its numbers could be Unix times";
  return is_named_like_time(column.name()) ? "it is named like a time" : "";
}

/// Texts that seldom repeat, or a few remarks in a column that is otherwise empty.
bool holds_free_text(const Column& column, const Census& census) {
  const std::size_t different = column.texts().size();
  const bool few_remarks =
      census.numbers == 0 && different == census.texts && 4 * census.texts < column.size();
  return few_remarks || (different > kFewValues && 2 * different > census.texts);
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
    kind.unfit_as_input = why_numbers_are_unfit(column, census);
    kind.doubt = doubt_about_numbers(column, census);
    return kind;
  }

  kind.content = Content::kCategories;
  if (census.texts > census.numbers && holds_times(column)) {
    kind.unfit_as_input = "dates or times";
  } else if (holds_dressed_numbers(column) || !mixes_codes(column, census)) {
    kind.content = Content::kFaultyNumbers;
    kind.faulty_row = census.first_text_row;
  } else if (holds_free_text(column, census) || is_named_like_id(column.name())) {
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
