#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "sw/data/line_reader.h"
#include "sw/data/read_options.h"
#include "sw/data/table.h"

namespace cascore {

/// Reads a delimited table, a FANN data file or a PROBEN1 file in one pass, telling them apart by
/// their contents. The result has at least one row. Throws InputError.
Table read_table(std::istream& input, const std::string& source, const ReadOptions& options = {});

/// The table that a user names as DATA: a built-in problem, `-` for standard input, or a path.
Table load_table(const std::string& data, const ReadOptions& options = {});

/// Throws InputError unless `path` is something that can be opened and read.
void check_data_file(const std::string& path);

/// All of a FANN or PROBEN1 file, if that is what `reader` is about to read.
std::optional<Table> read_if_patterns(LineReader& reader, const ReadOptions& options);

}  // namespace cascore
