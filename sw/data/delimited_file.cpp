#include "sw/data/delimited_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/csv_writer.h"
#include "sw/data/data_limits.h"
#include "sw/data/field_splitter.h"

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

  /// What is wrong with a file whose only marks are unusual for its separator, and may stand for
  /// thousands. The reader then starts afresh.
  std::optional<std::string> take_doubt(const Table& table) {
    if (settled_ || !doubt_) return std::nullopt;
    const Doubt doubt = *std::exchange(doubt_, std::nullopt);
    return fmt::format(
        "{}: the mark in {} could be decimal or stand for thousands; pass --decimal {}, or save "
        "the numbers without thousands marks",
        table.place(doubt.row, doubt.column), excerpt(doubt.field),
        std::exchange(mark_, usual_) == DecimalMark::kComma ? "comma" : "point");
  }

  /// The same for one row, ahead of reading it.
  std::optional<std::string> doubt_about(std::span<const std::string_view> fields,
                                         const Table& table) {
    for (std::size_t c = 0; c < fields.size() && !settled_; ++c) {
      learn_from(fields[c], table.lines.size() - 1, c);
    }
    return take_doubt(table);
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

/// Splits the record that starts with `line`. Unless that must be whole, it reads on while a quote
/// is open.
void split_record(std::string_view line, bool is_whole, LineReader& reader,
                  FieldSplitter& splitter) {
  const std::size_t first_line = reader.line();
  auto status = is_whole ? splitter.feed_whole(line) : splitter.feed(line);
  for (std::size_t bytes = 0; status == FieldSplitter::Status::kInsideQuotes;) {
    const auto more = reader.next();
    if (!more) break;
    bytes += more->size() + 1;
    if (bytes > kMaxLineBytes) break;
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
  State(LineReader& lines, TableLayout found, const ReadOptions& options, RowUse row_use)
      : reader(lines),
        layout(std::move(found)),
        use(row_use),
        splitter(layout.separator),
        numbers(layout.separator, options.decimal) {}

  [[nodiscard]] bool is_above_rows(std::size_t line, std::string_view text) const {
    if (line >= layout.first_data_line) return false;
    // A heading's quotes may go on over several lines.
    const std::string no_text{layout.separator, ' ', '\t', '"'};
    return line <= layout.last_heading_line || std::ranges::count(text, '"') % 2 != 0 ||
           text.find_first_not_of(no_text) != std::string_view::npos;
  }

  [[nodiscard]] bool skips(std::span<const std::string_view> fields) const {
    return use != RowUse::kAnswerLive && all_empty(fields) &&
           (use == RowUse::kLearn || fields.size() < layout.width);
  }

  void add_row(std::span<const std::string_view> fields, std::size_t line, Table& table) {
    const std::size_t row = table.lines.size();
    if (row == kMaxCells / layout.width) {
      reader.fail(line,
                  fmt::format("a table may hold {} cells at most; use fewer rows", kMaxCells));
    }
    table.lines.push_back(static_cast<std::uint32_t>(line));
    if (use == RowUse::kAnswerLive) {
      if (const auto doubt = numbers.doubt_about(fields, table)) {
        table.lines.pop_back();
        throw BadLine(*doubt);
      }
    }
    for (std::size_t c = 0; c < fields.size(); ++c) {
      if (const auto number = numbers.read(fields[c], row, c)) {
        table.columns[c].add_number(*number, fields[c]);
      } else {
        table.columns[c].add_text(unguarded(fields[c]));
      }
    }
  }

  LineReader& reader;
  TableLayout layout;
  RowUse use;
  FieldSplitter splitter;
  NumberReader numbers;
  std::size_t comments = 0;
};

DelimitedReader::DelimitedReader(LineReader& reader, TableLayout layout, const ReadOptions& options,
                                 RowUse use)
    : state_(std::make_unique<State>(reader, std::move(layout), options, use)) {}

DelimitedReader::~DelimitedReader() = default;

const TableLayout& DelimitedReader::layout() const { return state_->layout; }

bool DelimitedReader::read_line(Table& table) {
  auto& [reader, layout, use, splitter, numbers, comments] = *state_;
  const auto text = reader.next();
  if (!text) return false;
  const std::size_t line = reader.line();
  if (state_->is_above_rows(line, *text)) return true;
  if (is_comment(*text)) {
    ++comments;
    return true;
  }
  split_record(*text, use == RowUse::kAnswerLive, reader, splitter);
  const std::span fields(splitter.fields());
  if (state_->skips(fields)) return true;
  if (fields.size() < layout.width || !all_empty(fields.subspan(layout.width))) {
    reader.fail(line, trim(*text).empty()
                          ? "the line is blank"
                          : fmt::format("expected {} fields but found {}; give every row a field "
                                        "for each column, and quote texts that hold the separator",
                                        layout.width, fields.size()));
  }
  state_->add_row(fields.first(layout.width), line, table);
  return true;
}

Table DelimitedReader::read(std::size_t rows) {
  Table table = empty_table(state_->reader.source(), layout());
  while (table.lines.size() < rows && read_line(table)) {
  }
  if (const auto doubt = state_->numbers.take_doubt(table)) throw InputError(*doubt);
  return table;
}

Table DelimitedReader::read_all() {
  Table table = read(std::numeric_limits<std::size_t>::max());
  const LineReader& reader = state_->reader;
  if (table.rows() == 0) reader.fail(reader.line(), "the file ends without a row of data");
  refuse_totals_row(table);
  std::ranges::copy(closing_notes(), std::back_inserter(table.notes));
  return table;
}

Notes DelimitedReader::closing_notes() const {
  if (state_->comments == 0) return {};
  return {fmt::format("{}: comment lines skipped among the rows: {}", state_->reader.source(),
                      state_->comments)};
}

}  // namespace cascore
