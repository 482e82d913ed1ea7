#pragma once

#include <optional>

#include "sw/data/line_reader.h"
#include "sw/data/table.h"

namespace cascore {

/// Reads a FANN or PROBEN1 data file: a header that gives the counts, then exactly that many
/// numbers. Columns are named x1, x2, ... and y1, y2, ... For any other file it returns nothing,
/// and leaves `reader` at the start.
std::optional<Table> read_pattern_file(LineReader& reader);

}  // namespace cascore
