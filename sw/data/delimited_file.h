#pragma once

#include "sw/data/line_reader.h"
#include "sw/data/read_options.h"
#include "sw/data/table.h"

namespace cascore {

/// Reads a table whose fields are set apart by commas, semicolons, tabs, bars or spaces.
Table read_delimited_file(LineReader& reader, const ReadOptions& options);

}  // namespace cascore
