#pragma once

#include <fstream>
#include <optional>
#include <string>

#include "sw/data/delimited_file.h"
#include "sw/data/line_reader.h"
#include "sw/data/read_options.h"
#include "sw/data/table.h"

namespace cascore {

/// Reads a delimited table, a FANN data file or a PROBEN1 file in one pass, telling them apart by
/// their contents. The result has at least one row. Throws InputError.
Table read_table(std::istream& input, const std::string& source, const ReadOptions& options = {});

/// The table that a user names as DATA: a built-in problem, `-` for standard input, or a path.
Table load_table(const std::string& data, const ReadOptions& options = {});

/// The same table, a part at a time. A delimited one may be of any length, and takes constant
/// memory. Throws InputError.
class TableParts {
 public:
  static constexpr std::size_t kPartRows = 256;

  TableParts(const std::string& data, const ReadOptions& options);

  std::optional<Table> next();

 private:
  std::ifstream file_;
  std::optional<LineReader> lines_;
  std::optional<DelimitedReader> delimited_;
  std::optional<Table> whole_;
  std::size_t rows_read_ = 0;
};

}  // namespace cascore
