#include "sw/data/live_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "sw/data/cell_text.h"
#include "sw/data/field_splitter.h"
#include "sw/data/record_sample.h"

namespace cascore {
namespace {

using Fields = std::vector<std::string>;

constexpr std::size_t kMostUnexplained = 500;

/// None if a quote is out of place.
Fields split(std::string_view text, char separator) {
  FieldSplitter splitter(separator);
  if (splitter.feed_whole(text) != FieldSplitter::Status::kComplete) return {};
  return {splitter.fields().begin(), splitter.fields().end()};
}

/// How well a line, cut at one separator, would do as a row of a table without a header.
struct Reading {
  char separator = ',';
  Fields fields;
  bool has_width = false;   ///< That of the training table, with or without its targets.
  std::size_t values = 0;   ///< Inputs that are numbers, or categories that the model knows.
  std::size_t words = 0;    ///< Inputs that hold text where a number belongs.
  std::size_t numbers = 0;  ///< Among all the fields.

  Reading(std::string_view text, char cut_at, const Encoding& encoding)
      : separator(cut_at), fields(split(text, cut_at)) {
    const std::size_t full = encoding.table_width;
    while (fields.size() > full && fields.back().empty()) fields.pop_back();
    numbers = std::ranges::count_if(fields, is_any_number);
    has_width = fields.size() == full || fields.size() == full - encoding.targets.size();
    if (!has_width) return;
    for (const InputColumn& input : encoding.inputs) {
      const auto is_absent_before = [&](const TargetColumn& target) {
        return fields.size() < full && target.position < input.position;
      };
      count(input,
            fields[input.position - std::ranges::count_if(encoding.targets, is_absent_before)]);
    }
  }

  void count(const InputColumn& input, const std::string& field) {
    if (means_missing(field)) return;
    if (input.categories.empty()) {
      ++(is_any_number(field) ? values : words);
    } else if (std::ranges::count(input.categories, lower_case(field), lower_case) > 0) {
      ++values;
    }
  }

  [[nodiscard]] bool is_row() const {
    // A spreadsheet has rows of empty cells above its header too.
    const bool is_marked_missing = std::ranges::all_of(fields, means_missing) &&
                                   !std::ranges::all_of(fields, &std::string::empty);
    return has_width && words == 0 && (values > 0 || is_marked_missing);
  }
  /// A title has a number here and there, but not in front.
  [[nodiscard]] bool resembles_row() const {
    return is_row() || 2 * numbers > fields.size() || (numbers > 0 && is_any_number(fields[0]));
  }
  [[nodiscard]] auto rank() const { return std::tuple(is_row(), values, numbers, has_width); }
};

Reading best_reading(std::string_view text, std::string_view separators, const Encoding& encoding) {
  std::vector<Reading> readings;
  for (const char separator : separators) readings.emplace_back(text, separator, encoding);
  return *std::ranges::max_element(readings, {}, &Reading::rank);
}

bool names_inputs(const Fields& fields, const Encoding& encoding) {
  std::set<std::string> names;
  for (std::size_t c = 0; c < fields.size(); ++c) {
    names.insert(fields[c].empty() ? default_column_name(c) : fields[c]);
  }
  const Table table = empty_table("", {',', names.size(), 0, {names.begin(), names.end()}, {}});
  return std::ranges::all_of(encoding.inputs, [&](const InputColumn& input) {
    return input.may_be_absent || table.find_column(input.name).has_value();
  });
}

}  // namespace

LiveLayout::LiveLayout(LineReader& reader, const Encoding& encoding, std::optional<bool> has_header)
    : reader_(reader), encoding_(encoding), has_header_(has_header) {}

std::optional<TableLayout> LiveLayout::find(Notes& bad_rows) {
  while (bad_rows.empty()) {
    std::optional<std::string_view> text;
    try {
      text = reader_.next();
    } catch (const BadLine&) {
      // A serial line often starts with noise.
      unexplained_.push_back({reader_.line(), "(not text)"});
      if (unexplained_.size() < kMostUnexplained) continue;
      throw;
    }
    if (reader_.line() == 0)
      throw InputError(reader_.source() + ": it is empty, with no rows of data");
    if (!text || unexplained_.size() == kMostUnexplained) {
      reader_.fail(unexplained_.empty() ? reader_.line() : unexplained_[0].line, misfit());
    }
    if (auto layout = judge(*text, bad_rows)) return layout;
  }
  return std::nullopt;
}

std::optional<TableLayout> LiveLayout::full_row_ahead() {
  const std::optional<std::string_view> text = reader_.next();
  if (!text) return std::nullopt;
  const Reading best = best_reading(*text, separators_, encoding_);
  reader_.put_back();
  if (!best.is_row() || best.fields.size() < encoding_.table_width) return std::nullopt;
  return TableLayout{best.separator, best.fields.size(), 0, {}, {}};
}

std::optional<TableLayout> LiveLayout::judge(std::string_view text, Notes& bad_rows) {
  constexpr std::string_view kHint = "sep=";
  if (trim(text).empty()) return std::nullopt;
  if (reader_.line() == 1 && text.starts_with(kHint) && text.size() == kHint.size() + 1) {
    separators_ = text.back();
    return std::nullopt;
  }
  if (is_comment(text)) return as_header(text.substr(1));
  if (auto layout = as_header(text)) return layout;

  const Reading best = best_reading(text, separators_, encoding_);
  const std::size_t line = reader_.line();
  // Where the model has no names to look for, the user's word decides.
  if (has_header_ == true && !encoding_.has_header && best.has_width) {
    return under_header(best.separator, best.fields, line);
  }
  if (!best.resembles_row() && has_header_ != false) {
    unexplained_.push_back({line, std::string(text)});
    return std::nullopt;
  }
  if (auto layout = header_above(best.separator, best.fields.size())) {
    reader_.put_back();
    return layout;
  }
  if (has_header_ == true) reader_.fail(line, misfit());
  give_up_on_unexplained(bad_rows);
  if (!best.is_row()) {
    bad_rows.push_back(reader_.describe(line, misfit()));
    return std::nullopt;
  }
  reader_.put_back();
  return TableLayout{best.separator, best.fields.size(), 0, {}, {}};
}

std::optional<TableLayout> LiveLayout::as_header(std::string_view text) const {
  if (has_header_ == false || !encoding_.has_header) return std::nullopt;
  for (const char separator : separators_) {
    const Fields fields = split(text, separator);
    if (names_inputs(fields, encoding_)) return under_header(separator, fields, reader_.line());
  }
  return std::nullopt;
}

TableLayout LiveLayout::under_header(char separator, Fields names, std::size_t line) const {
  // A trailing separator makes no column, unless the training table had an unnamed one there.
  const auto ends_in_nothing = [&] {
    const std::string unnamed = default_column_name(names.size() - 1);
    return names.back().empty() &&
           std::ranges::count(encoding_.inputs, unnamed, &InputColumn::name) == 0 &&
           std::ranges::count(encoding_.targets, unnamed, &TargetColumn::name) == 0;
  };
  while (names.size() > 1 && ends_in_nothing()) names.pop_back();
  TableLayout layout{separator, names.size(), 0, std::move(names), {}};
  for (const Unexplained& title : unexplained_) {
    if (title.line == line) continue;
    layout.notes.push_back(reader_.describe(
        title.line, fmt::format("skipped {} above the data", excerpt(title.text))));
  }
  return layout;
}

/// A header whose names are not the model's shows only by the row below it.
std::optional<TableLayout> LiveLayout::header_above(char separator, std::size_t width) const {
  if (has_header_ == false) return std::nullopt;
  for (const Unexplained& above : unexplained_) {
    Fields names = split(above.text, separator);
    if (names.size() == width + 1 && names.back().empty()) names.pop_back();
    if (names.size() == width && std::set(names.begin(), names.end()).size() == width &&
        std::ranges::none_of(names, is_any_number)) {
      return under_header(separator, std::move(names), above.line);
    }
  }
  return std::nullopt;
}

/// Without a header there are no titles either.
void LiveLayout::give_up_on_unexplained(Notes& bad_rows) {
  for (const Unexplained& row : unexplained_) {
    bad_rows.push_back(reader_.describe(row.line, misfit()));
  }
  unexplained_.clear();
}

std::string LiveLayout::misfit() const {
  const std::string row = fmt::format(
      "a row of data with the {} fields of the training table, or {} without the target",
      encoding_.table_width, encoding_.table_width - encoding_.targets.size());
  if (!encoding_.has_header || encoding_.inputs.empty()) return "expected " + row;
  return fmt::format("expected a header with all of the model's inputs, such as {}, or {}",
                     excerpt(encoding_.inputs[0].name), row);
}

}  // namespace cascore
