#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sw/data/column.h"

namespace cascore {

/// Sentences for the user about what was decided or left out on their behalf.
using Notes = std::vector<std::string>;

/// A file's own division of its rows: training rows come first, test rows last.
struct FileSplit {
  std::size_t training_rows = 0;
  std::size_t validation_rows = 0;
};

/// Named columns of equal length, from a file or built in memory.
struct Table {
  /// Throws InputError if the columns differ in length or share a name.
  Table(std::string source_name, std::vector<Column> table_columns);

  std::string source;  ///< what messages call the table
  std::vector<Column> columns;
  bool has_header = true;            ///< if not, the names are made up and positions count
  std::size_t declared_targets = 0;  ///< how many last columns the file itself calls targets
  std::optional<FileSplit> split;
  std::vector<std::uint32_t> lines;  ///< each row's line in the file; empty for other tables
  Notes notes;

  [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : columns.front().size(); }
  [[nodiscard]] Rows all_rows() const;
  [[nodiscard]] Table select_rows(std::span<const std::size_t> selected) const;

  /// The column with this name or, failing that, the only one that differs from it in no more than
  /// letter case, spaces, hyphens and underscores.
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;

  /// The column that the user gave to `option` by name or 1-based position. Throws InputError.
  [[nodiscard]] std::size_t resolve_column(std::string_view given, std::string_view option) const;

  /// `line 7`, or `row 6` in a table that is not from a file.
  [[nodiscard]] std::string line_of(std::size_t row) const;

  /// The start of a message: `data.csv, column 2 (age)` or `data.csv, line 7, column 2 (age)`.
  [[nodiscard]] std::string place(std::size_t column) const;
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const;
};

/// The name of a column that its file leaves unnamed: `column 3`.
std::string default_column_name(std::size_t column);

}  // namespace cascore
