#include "sw/data/text_table.h"

#include <fmt/core.h>

#include "sw/data/cell_text.h"

namespace cascore {

std::string table_text(const std::vector<TextColumn>& columns) {
  std::vector<std::string> lines(columns.front().size());
  for (const TextColumn& column : columns) {
    const std::size_t width = count_characters(std::ranges::max(column, {}, count_characters));
    for (std::size_t line = 0; line < lines.size(); ++line) {
      lines[line] += &column == columns.data() ? fmt::format("{:<{}}", column[line], width)
                                               : fmt::format("  {:>{}}", column[line], width);
    }
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  return text;
}

}  // namespace cascore
