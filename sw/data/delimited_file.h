#pragma once

#include <memory>

#include "sw/data/line_reader.h"
#include "sw/data/read_options.h"
#include "sw/data/table.h"

namespace cascore {

/// Reads a table whose fields are set apart by commas, semicolons, tabs, bars or spaces.
class DelimitedReader {
 public:
  DelimitedReader(LineReader& reader, const ReadOptions& options);
  ~DelimitedReader();

  /// The next rows, up to so many; at the end, none.
  Table read(std::size_t rows);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// All of such a table, which must have a row.
Table read_delimited_file(LineReader& reader, const ReadOptions& options);

}  // namespace cascore
