#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace cascore {

/// A heading, then a cell for each row.
using TextColumn = std::vector<std::string>;

/// Adds a column, unless all its cells would be empty.
template <typename Row, typename Cell>
void add_column(std::vector<TextColumn>& columns, const std::string& heading,
                const std::vector<Row>& rows, const Cell& cell) {
  TextColumn column{heading};
  std::ranges::transform(rows, std::back_inserter(column), cell);
  if (std::ranges::count(column, "") < std::ssize(rows)) columns.push_back(column);
}

/// Aligned lines for a terminal: the first column to the left, the others to the right.
std::string table_text(const std::vector<TextColumn>& columns);

}  // namespace cascore
