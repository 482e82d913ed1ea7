#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "sw/data/table.h"

namespace cascore {

/// One CSV field, quoted where needed. A text that a spreadsheet would run as a formula gets a
/// leading apostrophe, which read_table() takes off again.
std::string csv_field(std::string_view text);

/// Takes that apostrophe off.
std::string_view unguarded(std::string_view text);

/// One CSV line, with its line feed.
std::string csv_line(const std::vector<std::string>& fields);

/// A header and all rows. The caller checks the stream.
void write_csv(std::ostream& output, const Table& table);

}  // namespace cascore
