#include "sw/data/read_table.h"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "sw/base/input_error.h"
#include "sw/data/builtin_problems.h"
#include "sw/data/delimited_file.h"
#include "sw/data/line_reader.h"
#include "sw/data/pattern_file.h"

namespace cascore {

Table read_table(std::istream& input, const std::string& source, const ReadOptions& options) {
  LineReader reader(input, source);
  // Whoever says whether there is a header row has a delimited table in mind.
  if (!options.header.has_value()) {
    if (auto table = read_pattern_file(reader)) return std::move(*table);
  }
  return read_delimited_file(reader, options);
}

Table load_table(const std::string& data, const ReadOptions& options) {
  if (is_builtin_problem(data)) return builtin_problem(data);
  if (data == "-") return read_table(std::cin, "standard input", options);

  std::ifstream file(data, std::ios::binary);
  if (!file) {
    throw InputError(fmt::format(
        "{}: {}; give a data file, '-' for standard input, or one of spirals, parityN and cross",
        data, std::generic_category().message(errno)));
  }
  std::error_code error;
  if (std::filesystem::is_directory(data, error)) {
    throw InputError(fmt::format("{}: this is a folder; give a data file inside it", data));
  }
  const auto bytes = std::filesystem::file_size(data, error);
  if (!error) check_file_size(data, bytes);  // a pipe has no size, and is counted as it is read
  return read_table(file, data, options);
}

}  // namespace cascore
