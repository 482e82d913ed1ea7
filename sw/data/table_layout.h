#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sw/data/line_reader.h"
#include "sw/data/table.h"

namespace cascore {

/// How a delimited file is laid out.
struct TableLayout {
  char separator = ',';
  std::size_t width = 0;
  std::size_t first_data_line = 0;
  std::vector<std::string> header;  ///< `width` names, some perhaps empty; or none at all
  Notes notes;
  std::size_t last_heading_line = 0;  ///< Between it and the data, all cells are empty.
};

/// Works out the layout from the first lines of a file that `reader` has not begun to consume.
/// `has_header` is the user's word, if given. Throws InputError where the file is ambiguous.
TableLayout find_layout(LineReader& reader, std::optional<bool> has_header);

/// A table of that layout without rows. Throws InputError if two columns have one name.
Table empty_table(const std::string& source, const TableLayout& layout);

/// Whether a line is a remark such as `# exported today`.
constexpr bool is_comment(std::string_view line) { return line.starts_with("# ") || line == "#"; }

}  // namespace cascore
