#pragma once

#include <gmock/gmock.h>

#include <sstream>
#include <string>

#include "sw/base/input_error.h"
#include "sw/data/csv_writer.h"
#include "sw/data/read_table.h"

namespace cascore {

/// Reads text as if it were the file `t.csv`.
inline Table parse(const std::string& text, const ReadOptions& options = {}) {
  std::istringstream input(text);
  return read_table(input, "t.csv", options);
}

/// A table of a header and so many rows, each from `line(row)`.
template <typename Line>
Table generate(const std::string& header, int rows, Line line) {
  std::string text = header + '\n';
  for (int row = 0; row < rows; ++row) text += line(row) + '\n';
  return parse(text);
}

inline std::string as_csv(const Table& table) {
  std::ostringstream output;
  write_csv(output, table);
  return output.str();
}

/// The message of the InputError that an action throws, or "accepted".
template <typename Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline auto has_note(const std::string& part) {
  return testing::Contains(testing::HasSubstr(part));
}

}  // namespace cascore
