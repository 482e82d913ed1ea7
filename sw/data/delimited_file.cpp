#include "sw/data/delimited_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <span>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/data_limits.h"
#include "sw/data/field_splitter.h"
#include "sw/data/table_layout.h"

namespace cascore {
namespace {

/// Whether the mark in a number might just as well set thousands apart, as in 1,234.
bool may_be_thousands(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t mark = number.find_first_of(".,");
  return mark >= 1 && mark <= 3 && number[0] != '0' && number.size() == mark + 4 &&
         std::ranges::all_of(number.substr(mark + 1), is_digit);
}

/// Reads the numbers of one file. The first decimal mark decides for the whole file, so a number
/// with the other mark stays text.
class NumberReader {
 public:
  NumberReader(char separator, std::optional<DecimalMark> given)
      : usual_(separator == ';' ? DecimalMark::kComma : DecimalMark::kPoint),
        mark_(given.value_or(usual_)),
        settled_(given.has_value() || separator == ',') {}

  std::optional<double> read(std::string_view field, std::size_t row, std::size_t column) {
    if (!settled_) learn_from(field, row, column);
    return parse_number(field, mark_);
  }

  /// Refuses a file whose only marks are unusual for its separator, and may stand for thousands.
  void check_settled(const Table& table) const {
    if (settled_ || !doubt_) return;
    throw InputError(fmt::format(
        "{}: the mark in {} could be decimal or stand for thousands; pass --decimal {}, or save "
        "the numbers without thousands marks",
        table.place(doubt_->row, doubt_->column), excerpt(doubt_->field),
        mark_ == DecimalMark::kComma ? "comma" : "point"));
  }

 private:
  struct Doubt {
    std::string field;
    std::size_t row;
    std::size_t column;
  };

  void learn_from(std::string_view field, std::size_t row, std::size_t column) {
    const auto* const at = std::ranges::find_if(field, [](char c) { return c == '.' || c == ','; });
    if (at == field.end()) return;
    const auto mark = static_cast<DecimalMark>(*at);
    if ((doubt_ && mark != mark_) || !parse_number(field, mark)) return;
    mark_ = mark;
    settled_ = mark == usual_ || !may_be_thousands(field);
    if (!doubt_) doubt_ = {std::string(field), row, column};
  }

  DecimalMark usual_;
  DecimalMark mark_;
  bool settled_;
  std::optional<Doubt> doubt_;
};

/// Undoes csv_field()'s guard against formulas.
std::string_view unguarded(std::string_view text) {
  return text.starts_with('\'') && looks_like_formula(text) ? text.substr(1) : text;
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

/// Splits the record that starts with `line`, reading on while a quote is open.
void split_record(std::string_view line, LineReader& reader, FieldSplitter& splitter) {
  const std::size_t first_line = reader.line();
  auto status = splitter.feed(line);
  for (std::size_t bytes = 0; status == FieldSplitter::Status::kInsideQuotes;) {
    const auto more = reader.next();
    if (!more || (bytes += more->size() + 1) > kMaxLineBytes) break;
    status = splitter.feed(*more);
  }
  if (status != FieldSplitter::Status::kComplete) {
    reader.fail(first_line,
                fmt::format("a quote in column {} is out of place or never closed; put the whole "
                            "field in quotes, and double each quote inside it",
                            splitter.open_field() + 1));
  }
}

bool all_empty(std::span<const std::string_view> fields) {
  return std::ranges::all_of(fields, &std::string_view::empty);
}

/// A spreadsheet's closing sums would pass for a sample.
void refuse_totals_row(const Table& table) {
  const Column& first = table.columns.front();
  const std::size_t last_row = table.rows() - 1;
  const std::string word = lower_case(first.label(last_row));
  if (word != "total" && word != "totals" && word != "grand total" && word != "sum") return;
  for (std::size_t row = 0; row < last_row; ++row) {
    if (first.is_text(row) && first.text_index(row) == first.text_index(last_row)) return;
  }
  throw InputError(
      fmt::format("{}: this looks like a row of totals; delete it", table.place(last_row, 0)));
}

}  // namespace

struct DelimitedReader::State {
  State(LineReader& lines, const ReadOptions& options)
      : reader(lines),
        layout(find_layout(lines, options.header)),
        splitter(layout.separator),
        numbers(layout.separator, options.decimal) {}

  LineReader& reader;
  TableLayout layout;
  FieldSplitter splitter;
  NumberReader numbers;
};

DelimitedReader::DelimitedReader(LineReader& reader, const ReadOptions& options)
    : state_(std::make_unique<State>(reader, options)) {}

DelimitedReader::~DelimitedReader() = default;

Table DelimitedReader::read(std::size_t rows) {
  auto& [reader, layout, splitter, numbers] = *state_;
  const std::size_t most_rows = kMaxCells / layout.width;
  Table table = empty_table(reader.source(), layout);
  std::size_t comments = 0;

  while (table.lines.size() < rows) {
    const auto text = reader.next();
    if (!text) break;
    const std::size_t line = reader.line();
    if (line < layout.first_data_line) continue;
    if (is_comment(*text)) {
      ++comments;
      continue;
    }
    split_record(*text, reader, splitter);
    const std::span fields(splitter.fields());
    if (all_empty(fields)) continue;
    if (fields.size() < layout.width || !all_empty(fields.subspan(layout.width))) {
      reader.fail(line, fmt::format("expected {} fields but found {}; give every row a field for "
                                    "each column, and quote texts that hold the separator",
                                    layout.width, fields.size()));
    }
    const std::size_t row = table.lines.size();
    if (row == most_rows) {
      reader.fail(line,
                  fmt::format("a table may hold {} cells at most; use fewer rows", kMaxCells));
    }
    table.lines.push_back(static_cast<std::uint32_t>(line));
    for (std::size_t c = 0; c < layout.width; ++c) {
      if (const auto number = numbers.read(fields[c], row, c)) {
        table.columns[c].add_number(*number, fields[c]);
      } else {
        table.columns[c].add_text(unguarded(fields[c]));
      }
    }
  }
  numbers.check_settled(table);
  if (comments > 0) {
    table.notes.push_back(
        fmt::format("{}: comment lines skipped among the rows: {}", table.source, comments));
  }
  return table;
}

Table read_delimited_file(LineReader& reader, const ReadOptions& options) {
  Table table = DelimitedReader(reader, options).read(std::numeric_limits<std::size_t>::max());
  if (table.rows() == 0) reader.fail(reader.line(), "the file ends without a row of data");
  refuse_totals_row(table);
  return table;
}

}  // namespace cascore
