#include "sw/data/missing_marks.h"

#include <fmt/core.h>

#include <algorithm>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/column_kind.h"

namespace cascore {
namespace {

/// The rows whose missing cell is a word, if the column holds mostly texts.
Rows worded_marks(const Column& column) {
  if (column.texts().empty()) return {};
  if (const ColumnKind kind = find_kind(column); kind.texts <= kind.numbers) return {};
  Rows rows;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!column.is_missing(row)) continue;
    if (lower_case(column.spelling(row)).starts_with('n')) rows.push_back(row);
  }
  return rows;
}

bool is_in_capitals(const std::string& text) {
  return std::ranges::all_of(text, [](char c) { return c >= 'A' && c <= 'Z'; });
}

}  // namespace

void refuse_doubtful_marks(const Table& table, std::size_t column) {
  constexpr std::size_t kRowsForEachGap = 20;
  const Column& cells = table.columns[column];
  const Rows rows = worded_marks(cells);
  if (rows.empty()) return;
  const std::string mark = cells.spelling(rows.front());
  const bool is_common = rows.size() > 1 && rows.size() * kRowsForEachGap > cells.size();
  const bool is_like_labels =
      is_in_capitals(mark) && std::ranges::all_of(cells.texts(), [&](const std::string& label) {
        return label.size() == mark.size() && is_in_capitals(label);
      });
  if (!is_common && !is_like_labels) return;
  throw InputError(fmt::format(
      "{}: {}, in {} rows, could be a label like {} or stand for a missing cell; pass --na label "
      "or --na missing",
      table.place(rows.front(), column), excerpt(mark), rows.size(), excerpt(cells.texts()[0])));
}

void read_marks_as_labels(Table& table) {
  for (Column& column : table.columns) {
    const Rows rows = worded_marks(column);
    if (!rows.empty()) column.read_as_texts(rows);
  }
}

}  // namespace cascore
