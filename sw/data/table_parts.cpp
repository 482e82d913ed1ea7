#include "sw/data/table_parts.h"

#include <algorithm>
#include <utility>

#include "sw/data/cell_text.h"
#include "sw/data/field_splitter.h"
#include "sw/data/read_table.h"

namespace cascore {
namespace {

constexpr std::size_t kLiveRows = 1024;

/// Telling a pattern file from a table takes many lines, for which a live table cannot wait. So
/// the first line must not be a row of the model's, or else must give the model's shape.
bool may_start_patterns(std::string_view line, const Encoding& encoding) {
  if (line.starts_with("bool_in=")) return true;
  std::vector<std::string_view> words;
  split_at_blanks(line, words);
  const auto is_count = [](std::string_view word) { return std::ranges::all_of(word, is_digit); };
  if (words.size() != 3 || !std::ranges::all_of(words, is_count)) return false;
  const std::size_t width = encoding.table_width;
  const bool may_be_row = width == 3 || width - encoding.targets.size() == 3;
  const double inputs = parse_number(words[1]).value_or(0);
  const double outputs = parse_number(words[2]).value_or(0);
  return !may_be_row || (!encoding.has_header && inputs > 0 && outputs > 0 &&
                         inputs + outputs == static_cast<double>(width));
}

}  // namespace

TableParts::TableParts(std::istream& input, std::string source, const ReadOptions& options,
                       bool live)
    : lines_(input, std::move(source)), options_(options), live_(live) {
  if (live) return;
  patterns_ = read_if_patterns(lines_, options);
  if (patterns_) return;
  delimited_.emplace(lines_, find_layout(lines_, options.header), options, RowUse::kAnswer);
}

std::optional<TablePart> TableParts::next(const Encoding& encoding,
                                          std::optional<std::size_t> rows) {
  if (ended_) return std::nullopt;
  lines_.forget_bytes();
  if (live_ && !live_layout_) {
    live_layout_.emplace(lines_, encoding, options_.header);
    if (may_start_patterns(lines_.preview_first_text(), encoding)) {
      patterns_ = read_if_patterns(lines_, options_);
    }
  }
  ended_ = patterns_ || (!live_ && !rows);
  if (patterns_) return TablePart{std::exchange(patterns_, std::nullopt)};
  if (live_) return delimited_ ? next_live(rows.value_or(kLiveRows)) : begin_live(encoding);
  Table table = rows ? delimited_->read(*rows) : delimited_->read_all();
  if (table.rows() == 0) return std::nullopt;
  return TablePart{std::move(table)};
}

Notes TableParts::closing_notes() const {
  return delimited_ ? delimited_->closing_notes() : Notes();
}

TablePart TableParts::begin_live(const Encoding& encoding) {
  TablePart part;
  if (std::optional<TableLayout> layout = live_layout_->find(part.bad_rows)) {
    part.table = empty_table(lines_.source(), *layout);
    if (!part.table->has_header && layout->width < encoding.table_width) rows_on_trial_ = 2;
    delimited_.emplace(lines_, std::move(*layout), options_, RowUse::kAnswerLive);
  }
  return part;
}

std::optional<TablePart> TableParts::next_live(std::size_t rows) {
  TablePart part;
  try {
    const bool is_last_on_trial = rows_on_trial_ == 1;
    if (rows_on_trial_ > 0) {
      rows = 1;
      --rows_on_trial_;
    }
    if (is_last_on_trial) {
      if (std::optional<TableLayout> layout = live_layout_->full_row_ahead()) {
        delimited_.emplace(lines_, std::move(*layout), options_, RowUse::kAnswerLive);
      }
    }
    Table& table = part.table.emplace(empty_table(lines_.source(), delimited_->layout()));
    while (table.rows() == 0 || (table.rows() < rows && lines_.has_line())) {
      if (!delimited_->read_line(table)) return std::nullopt;
    }
  } catch (const BadLine& fault) {
    part.bad_rows.emplace_back(fault.what());
  }
  return part;
}

}  // namespace cascore
