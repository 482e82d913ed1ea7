#include "sw/data/table_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/csv_writer.h"
#include "sw/data/data_limits.h"
#include "sw/data/record_sample.h"

namespace cascore {
namespace {

constexpr std::size_t kSampledLines = 500;

bool is_word(std::string_view field) { return !means_missing(field) && !is_any_number(field); }

std::size_t count_filled(const SampledRecord& record) {
  return record.fields.size() - std::ranges::count(record.fields, "");
}

/// The common width, less the empty fields that trailing separators make.
std::size_t used_width(const RecordSample& sample) {
  std::size_t used = 0;
  for (const auto& [line, fields] : sample.records) {
    if (fields.size() != sample.width) continue;
    std::size_t width = fields.size();
    while (width > used && fields[width - 1].empty()) --width;
    used = width;
  }
  return used;
}

/// Tells the titles, the header and the data of a sample apart.
class LayoutFinder {
 public:
  LayoutFinder(const LineReader& reader, const RecordSample& sample, std::size_t lines,
               std::optional<bool> has_header)
      : reader_(reader),
        sample_(sample),
        lines_(lines),
        has_header_(has_header),
        width_(used_width(sample)) {
    for (const SampledRecord& record : sample.records) {
      if (fits(record)) rows_.push_back(&record);
    }
    if (width_ > kMaxColumns) {
      reader.fail(rows_[0]->line, fmt::format("there are {} columns, and the limit is {}; delete "
                                              "those that are not needed",
                                              width_, kMaxColumns));
    }
    for (std::size_t c = 0; c < width_; ++c) numeric_.push_back(holds_numbers(c));
  }

  [[nodiscard]] TableLayout find() const {
    std::size_t first = 0;
    while (first + 1 < rows_.size() && is_title(*rows_[first])) ++first;
    const SampledRecord* header = nullptr;
    if (const auto index = find_header(first)) {
      header = rows_[*index];
      first = *index + 1;
      if (first < rows_.size() && is_units_row(*rows_[first])) ++first;
    } else {
      header = header_in_comment(*rows_[first]);
    }
    const bool has_rows = first < rows_.size();
    if (!has_rows && header->line == lines_) {
      reader_.fail(header->line, "no rows of data follow this header");
    }

    TableLayout layout{
        sample_.separator, width_, has_rows ? rows_[first]->line : rows_.back()->line + 1, {}, {}};
    if (header != nullptr) {
      layout.header = header->fields;
      layout.header.resize(width_);
    }
    account_for_skipped_lines(header, layout);
    if (header == nullptr && width_ < sample_.width) {
      layout.notes.push_back(fmt::format(
          "{}: the columns after column {} are empty and do not count", reader_.source(), width_));
    }
    return layout;
  }

 private:
  [[nodiscard]] bool fits(const SampledRecord& record) const {
    return record.fields.size() >= width_ &&
           std::ranges::all_of(std::span(record.fields).subspan(width_), &std::string::empty);
  }

  /// Judged on the later rows, which are data whatever comes first.
  [[nodiscard]] bool holds_numbers(std::size_t column) const {
    std::ptrdiff_t balance = 0;
    for (const SampledRecord* row : std::span(rows_).subspan(rows_.size() / 2)) {
      if (is_any_number(row->fields[column])) ++balance;
      if (is_word(row->fields[column])) --balance;
    }
    return balance > 0;
  }

  /// How many fields of the numeric columns, or of the others, pass a test.
  template <typename Test>
  [[nodiscard]] std::size_t count(const SampledRecord& row, bool numeric, Test test) const {
    std::size_t passed = 0;
    for (std::size_t c = 0; c < width_; ++c) {
      if (numeric_[c] == numeric && test(row.fields[c])) ++passed;
    }
    return passed;
  }

  /// A spreadsheet pads a title with separators to the width of the table.
  [[nodiscard]] bool is_title(const SampledRecord& row) const {
    return width_ > 1 && count_filled(row) == 1 && is_word(row.fields[0]);
  }

  [[nodiscard]] bool has_words_over_numbers(const SampledRecord& row) const {
    return count(row, true, is_word) > 0 && count(row, true, is_any_number) == 0;
  }

  [[nodiscard]] bool is_units_row(const SampledRecord& row) const {
    const auto is_value = [](std::string_view field) { return !field.empty() && field != "-"; };
    const auto is_unit = [](std::string_view field) {
      return is_word(field) && !is_digit(field[0]);
    };
    return has_words_over_numbers(row) && count(row, true, is_unit) == count(row, true, is_word) &&
           count(row, false, is_value) == 0 && width_ > 1;
  }

  /// How many words of a row are never seen again in their columns, less those that are.
  [[nodiscard]] std::ptrdiff_t novelty(std::size_t index) const {
    std::ptrdiff_t balance = 0;
    for (std::size_t c = 0; c < width_; ++c) {
      const std::string& field = rows_[index]->fields[c];
      if (!is_word(field)) continue;
      const auto repeats = [&](const SampledRecord* row) { return row->fields[c] == field; };
      balance += std::ranges::any_of(std::span(rows_).subspan(index + 1), repeats) ? -1 : 1;
    }
    return balance;
  }

  [[nodiscard]] std::optional<std::size_t> find_header(std::size_t first) const {
    if (has_header_ == false) return std::nullopt;
    // Of the rows above the data, the header is the one with the most different names.
    std::optional<std::size_t> best;
    std::size_t most_names = 0;
    for (std::size_t index = first; index < rows_.size(); ++index) {
      const SampledRecord& row = *rows_[index];
      if (!has_words_over_numbers(row)) {
        const bool is_detail = count_filled(row) * 2 <= width_ && is_word(row.fields[0]);
        if (best || !is_detail) break;
        continue;
      }
      std::set<std::string_view> names(row.fields.begin(), row.fields.end());
      names.erase("");
      if (names.size() > most_names) {
        most_names = names.size();
        best = index;
      }
    }
    if (best) return best;
    return has_header_.has_value() || is_unusual_header(first) ? std::optional(first)
                                                               : std::nullopt;
  }

  /// Spots the header of a table without numbers, and one whose names are numbers.
  [[nodiscard]] bool is_unusual_header(std::size_t index) const {
    std::vector<double> numbers;
    for (const std::string& field : rows_[index]->fields) {
      if (const auto number = parse_number(field)) numbers.push_back(*number);
    }
    const bool has_new_words = novelty(index) > 0;
    if (count(*rows_[index], true, is_any_number) == 0) {
      return has_new_words && std::ranges::count(numeric_, true) == 0;
    }

    const bool rises = numbers.size() > 1 &&
                       std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
    const bool counts_from_zero =
        rises && numbers.front() == 0 &&
        numbers.back() == static_cast<double>(numbers.size() - 1) &&
        std::ranges::all_of(numbers, [](double n) { return n == static_cast<int>(n); });
    const bool stands_out = has_new_words && (index + 1 == rows_.size() || novelty(index + 1) <= 0);
    if (counts_from_zero && stands_out) return true;
    if (rises && numbers.size() > 2 && (counts_from_zero || stands_out)) {
      reader_.fail(rows_[index]->line,
                   "this row could be data, or a header whose names are numbers; pass --header yes "
                   "or --header no");
    }
    return false;
  }

  /// NumPy writes the header as a comment.
  [[nodiscard]] const SampledRecord* header_in_comment(const SampledRecord& first_row) const {
    const auto is_name = [](std::string_view field) {
      return is_word(field) && !field.contains(':');
    };
    for (const SampledRecord& comment : sample_.comments) {
      if (has_header_ != false && comment.line + 1 == first_row.line &&
          comment.fields.size() == width_ && std::ranges::all_of(comment.fields, is_name)) {
        return &comment;
      }
    }
    return nullptr;
  }

  /// The sample leaves such a line uncut. A title would have fewer separators than a row.
  [[nodiscard]] bool has_stray_quote(const SampledRecord& record) const {
    const std::string& line = record.fields[0];
    return line.contains('"') &&
           static_cast<std::size_t>(std::ranges::count(line, sample_.separator)) + 1 >= width_;
  }

  /// Notes the titles, and refuses a skipped line that may well be part of the table.
  void account_for_skipped_lines(const SampledRecord* header, TableLayout& layout) const {
    for (const SampledRecord& record : sample_.records) {
      if (record.line >= layout.first_data_line) break;
      layout.last_heading_line = record.line;
      if (&record == header) continue;
      const bool below_header = header != nullptr && record.line > header->line;
      const bool touches_data = header == nullptr && record.line + 1 == layout.first_data_line;
      const bool like_row =
          header == nullptr &&
          (std::ranges::any_of(record.fields, is_any_number) || has_stray_quote(record));
      if (!fits(record) && (below_header || like_row)) {
        layout.first_data_line = record.line;  // a faulty row, which reading will report
        return;
      }
      if (!fits(record) && touches_data && count_filled(record) > 1) {
        reader_.fail(record.line,
                     fmt::format("expected {} fields, as on line {}, but found {}; "
                                 "name each column, or delete this line",
                                 width_, layout.first_data_line, record.fields.size()));
      }
      const auto shown = std::ranges::find_if_not(record.fields, &std::string::empty);
      layout.notes.push_back(fmt::format("{}, line {}: skipped {} above the data", reader_.source(),
                                         record.line, excerpt(*shown)));
    }
  }

  const LineReader& reader_;
  const RecordSample& sample_;
  std::size_t lines_;
  std::optional<bool> has_header_;
  std::size_t width_;
  std::vector<const SampledRecord*> rows_;  // the records that have the table's width
  std::vector<bool> numeric_;
};

}  // namespace

TableLayout find_layout(LineReader& reader, std::optional<bool> has_header) {
  const std::vector<std::string_view> lines = reader.preview(kSampledLines);
  if (lines.empty()) throw InputError(reader.source() + ": it is empty, with no rows of data");
  const RecordSample sample = sample_records(lines);
  if (sample.records.empty()) {
    throw InputError(fmt::format("{}: there are no rows of data in its first {} lines",
                                 reader.source(), kSampledLines));
  }
  return LayoutFinder(reader, sample, lines.size(), has_header).find();
}

Table empty_table(const std::string& source, const TableLayout& layout) {
  std::vector<Column> columns;
  for (std::size_t c = 0; c < layout.width; ++c) {
    const bool named = !layout.header.empty() && !layout.header[c].empty();
    columns.emplace_back(named ? std::string(unguarded(layout.header[c])) : default_column_name(c));
  }
  Table table(source, std::move(columns));
  table.has_header = !layout.header.empty();
  table.notes = layout.notes;
  return table;
}

}  // namespace cascore
