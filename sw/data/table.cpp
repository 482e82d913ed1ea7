#include "sw/data/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <unordered_map>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"

namespace cascore {
namespace {

std::string loose_name(std::string_view name) {
  std::string loose = lower_case(name);
  std::erase_if(loose, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return loose;
}

std::string describe_column(const Table& table, std::size_t column) {
  const std::string& name = table.columns[column].name();
  const std::string position = default_column_name(column);
  return name == position ? position : fmt::format("{} ({})", position, name);
}

std::string list_names(const std::vector<Column>& columns) {
  constexpr std::size_t kMostListed = 12;
  std::string list;
  for (std::size_t c = 0; c < std::min(columns.size(), kMostListed); ++c) {
    list += (c == 0 ? "" : ", ") + excerpt(columns[c].name());
  }
  return columns.size() > kMostListed ? list + ", ..." : list;
}

}  // namespace

std::string default_column_name(std::size_t column) { return fmt::format("column {}", column + 1); }

Table::Table(std::string source_name, std::vector<Column> table_columns)
    : source(std::move(source_name)), columns(std::move(table_columns)) {
  std::unordered_map<std::string_view, std::size_t> positions;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const auto [first, is_new] = positions.try_emplace(columns[c].name(), c);
    if (!is_new) {
      throw InputError(fmt::format(
          "{}: column {} has the same name; rename one, or pass --header no if this row is data",
          place(c), first->second + 1));
    }
    if (columns[c].size() != rows()) {
      throw InputError(fmt::format("{}: it has {} rows, but the first column has {}", place(c),
                                   columns[c].size(), rows()));
    }
  }
}

Rows Table::all_rows() const {
  Rows all(rows());
  std::ranges::iota(all, 0);
  return all;
}

Table Table::select_rows(std::span<const std::size_t> selected) const {
  Table selection(source, {});
  for (const Column& column : columns) selection.columns.push_back(column.select_rows(selected));
  selection.has_header = has_header;
  selection.declared_targets = declared_targets;
  if (!lines.empty()) {
    for (const std::size_t row : selected) selection.lines.push_back(lines[row]);
  }
  return selection;
}

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  const auto exact = std::ranges::find(columns, name, &Column::name);
  if (exact != columns.end()) return exact - columns.begin();

  const std::string wanted = loose_name(name);
  std::optional<std::size_t> found;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (loose_name(columns[c].name()) != wanted) continue;
    if (found) return std::nullopt;
    found = c;
  }
  return found;
}

std::size_t Table::resolve_column(std::string_view given, std::string_view option) const {
  if (const auto named = find_column(given)) return *named;
  std::size_t position = 0;
  const char* const end = given.data() + given.size();
  const bool is_position = std::from_chars(given.data(), end, position).ptr == end;
  if (is_position && position >= 1 && position <= columns.size()) return position - 1;
  throw InputError(
      fmt::format("{}: {} {} names no column; give a position from 1 to {}, or one of {}", source,
                  option, excerpt(given), columns.size(), list_names(columns)));
}

std::string Table::place(std::size_t column) const {
  return fmt::format("{}, {}", source, describe_column(*this, column));
}

std::string Table::place(std::size_t row, std::size_t column) const {
  return fmt::format("{}, {}, {}", source, line_of(row), describe_column(*this, column));
}

std::string Table::line_of(std::size_t row) const {
  return lines.empty() ? fmt::format("row {}", row + 1) : fmt::format("line {}", lines[row]);
}

}  // namespace cascore
