#pragma once

#include <iosfwd>
#include <string>

#include "sw/data/read_options.h"
#include "sw/data/table.h"

namespace cascore {

/// Reads a delimited table, a FANN data file or a PROBEN1 file in one pass, telling them apart by
/// their contents. The result has at least one row. Throws InputError.
Table read_table(std::istream& input, const std::string& source, const ReadOptions& options = {});

/// The table that a user names as DATA: a built-in problem, `-` for standard input, or a path.
Table load_table(const std::string& data, const ReadOptions& options = {});

}  // namespace cascore
