#include "sw/data/csv_writer.h"

#include <csv.h>

#include <cstring>
#include <ostream>

#include "sw/data/cell_text.h"

namespace cascore {

std::string csv_field(std::string_view text) {
  std::string field(looks_like_formula(text) ? 1 : 0, '\'');
  field += text;
  // Other separators are quoted too, since spreadsheets and read_table() guess which is in use.
  if (std::strpbrk(field.c_str(), ",;|#\" \t\r\n") == nullptr) return field;
  std::string quoted(csv_write(nullptr, 0, field.data(), field.size()), '\0');
  csv_write(quoted.data(), quoted.size(), field.data(), field.size());
  return quoted;
}

std::string_view unguarded(std::string_view text) {
  return text.starts_with('\'') && looks_like_formula(text) ? text.substr(1) : text;
}

std::string csv_line(const std::vector<std::string>& fields) {
  std::string line;
  for (std::size_t c = 0; c < fields.size(); ++c) {
    if (c > 0) line += ',';
    line += csv_field(fields[c]);
  }
  return line + '\n';
}

void write_csv(std::ostream& output, const Table& table) {
  std::vector<std::string> fields;
  fields.reserve(table.columns.size());
  for (const Column& column : table.columns) fields.push_back(column.name());
  output << csv_line(fields);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t c = 0; c < fields.size(); ++c) fields[c] = table.columns[c].label(row);
    output << csv_line(fields);
  }
}

}  // namespace cascore
