#pragma once

#include <memory>

#include "sw/data/line_reader.h"
#include "sw/data/read_options.h"
#include "sw/data/table.h"
#include "sw/data/table_layout.h"

namespace cascore {

/// What the rows are read for, which decides what counts as one.
enum class RowUse {
  kLearn,       ///< A row whose cells are all empty is skipped.
  kAnswer,      ///< It is a row like any other, so that the answers stay in step.
  kAnswerLive,  ///< Moreover each line is one row, which is judged without those that follow.
};

/// Reads a table whose fields are set apart by commas, semicolons, tabs, bars or spaces.
class DelimitedReader {
 public:
  DelimitedReader(LineReader& reader, TableLayout layout, const ReadOptions& options, RowUse use);
  ~DelimitedReader();

  /// Adds the next line to a table that began as empty_table(), if the line is a row. Returns false
  /// at the end. After a BadLine the table is as it was.
  bool read_line(Table& table);

  /// The next rows, up to so many; at the end, none.
  Table read(std::size_t rows);

  /// All the rows, of which there must be one.
  Table read_all();

  [[nodiscard]] const TableLayout& layout() const;
  /// About the lines that were read so far.
  [[nodiscard]] Notes closing_notes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cascore
