#include "sw/data/id_check.h"

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>

#include "sw/data/cell_text.h"

namespace cascore {
namespace {

using Action = Verdict::Action;
using Content = ColumnKind::Content;

// Shares of the target that a column tells on its own.
constexpr double kSomething = 0.02;
constexpr double kHalf = 0.5;
constexpr double kMost = 0.8;
constexpr double kNearlyAll = 0.95;

constexpr Verdict kNamedLikeId{Action::kAsk, "it is named like an id, but its values repeat"};
constexpr std::string_view kGivesTarget = "it nearly gives the target on its own";

/// The word `id`, or the name under which pandas and R write their row labels.
bool is_named_like_id(const Table& table, const Column& column) {
  constexpr std::size_t kLongestName = 100;  // std::regex recurses for each byte
  static const std::regex id(R"((.*[-_ .])?(id|ID)|.*Id|.*[a-z]ID|(id|Id|ID)[-_ .].*|Unnamed: 0)");
  const std::string& name = column.name();
  return table.has_header && (name == default_column_name(0) ||
                              (name.size() <= kLongestName && std::regex_match(name, id)));
}

/// Of 1990 to 2100, in seconds, or in their thousandths, millionths or billionths.
bool spans_unix_times(const ColumnKind& kind) {
  return std::ranges::any_of(std::array{1.0, 1e3, 1e6, 1e9}, [&](double ticks) {
    return kind.least > 6.3e8 * ticks && kind.greatest < 4.1e9 * ticks;
  });
}

/// Cells such as 3:25 and 1:03:25.5, counted in their last part. Nothing if some cell is not so.
std::optional<Column> as_seconds(const Column& column) {
  std::vector<double> of_text;
  for (const std::string& text : column.texts()) {
    double total = 0;
    std::istringstream parts(text);
    for (std::string part; std::getline(parts, part, ':');) {
      const auto number = parse_number(part);
      if (!number) return std::nullopt;
      total = 60 * total + *number;
    }
    of_text.push_back(total);
  }
  std::vector<double> seconds(column.size());
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.is_text(row)) seconds[row] = of_text[column.text_index(row)];
  }
  return Column::of_numbers(column.name(), seconds);
}

Verdict check_texts(const Column& column, const ColumnKind& kind, bool named,
                    const LeakCheck& leaks) {
  const std::size_t different = column.texts().size();
  if (kind.content == Content::kTextDates) {
    const std::optional<Column> seconds = as_seconds(column);
    if (seconds && leaks.share_told_by(*seconds) > kHalf) {
      return {Action::kAsk,
              "the target follows its times or durations, which are amounts only if written as "
              "numbers"};
    }
    // A few, such as the hours of a day, can serve as categories.
    constexpr std::size_t kMostUsable = 31;
    return different <= kMostUsable && leaks.share_told_by(column) > kSomething
               ? Verdict{Action::kAsk, "it holds a few dates or times, which the target follows"}
               : Verdict{Action::kLeaveOut, "dates or times"};
  }
  if (holds_free_text(column, kind) || (named && different == kind.texts)) {
    return {Action::kLeaveOut, "ids or free text"};
  }
  if (named && different > 2) return kNamedLikeId;
  return different > kManyValues && leaks.share_told_by(column) > kNearlyAll
             ? Verdict{Action::kUseWithNote, kGivesTarget}
             : Verdict{};
}

/// Sorted numbers may count the rows, or be a measurement that the rows were sorted by.
Verdict check_sorted(const ColumnKind& kind, bool has_header, double share, bool gives_classes) {
  const bool counts = kind.whole && kind.rises + kind.falls + 1 == kind.numbers;
  const bool is_clock = spans_unix_times(kind);
  // Classes in blocks show that the rows were sorted by class, but a name may say otherwise.
  const bool follows_classes = counts && gives_classes && !has_header;
  if (follows_classes || ((counts || is_clock) && share <= kSomething)) {
    return {Action::kLeaveOut, is_clock ? "dates or times" : "row numbers or ids"};
  }
  // The slow axis of a grid is sorted too, but seldom steps.
  if (!kind.whole && 2 * (kind.rises + kind.falls) <= kind.numbers) return {};
  if (counts || gives_classes) {
    return {Action::kAsk, "the rows are sorted by it, and the target follows it"};
  }
  return {Action::kUseWithNote,
          kind.rises > 0 ? "it rises with the row order" : "it falls with the row order"};
}

/// Whole numbers so close together that, were they measured, several would occur twice.
bool looks_handed_out(const Column& column, const ColumnKind& kind) {
  constexpr double kRepeats = 5;
  const auto count = static_cast<double>(kind.numbers);
  return count * count / 2 > kRepeats * (kind.greatest - kind.least) && never_repeats(column);
}

}  // namespace

Verdict check_for_id(const Table& table, std::size_t column, const ColumnKind& kind, Task task,
                     const LeakCheck& leaks) {
  const Column& cells = table.columns[column];
  const bool named = is_named_like_id(table, cells);
  if (kind.content == Content::kFaultyNumbers) return {};
  if (kind.content != Content::kNumbers) return check_texts(cells, kind, named, leaks);

  if (named && kind.whole && kind.different_numbers > 2) {
    return never_repeats(cells) ? Verdict{Action::kLeaveOut, "ids"} : kNamedLikeId;
  }
  if (kind.different_numbers <= kFewValues) return {};
  if (holds_packed_dates(cells, kind)) return {Action::kLeaveOut, "dates or times"};
  if (!kind.is_sorted() && (!kind.whole || kind.different_numbers <= kManyValues)) return {};

  const double share = leaks.share_told_by(cells);
  const bool gives_classes = task == Task::kClassify && share > kMost;
  if (kind.is_sorted()) return check_sorted(kind, table.has_header, share, gives_classes);
  if (gives_classes && looks_handed_out(cells, kind)) {
    return {Action::kAsk, "its numbers never repeat, and nearly give the class on their own"};
  }
  return share > kNearlyAll ? Verdict{Action::kUseWithNote, kGivesTarget} : Verdict{};
}

}  // namespace cascore
