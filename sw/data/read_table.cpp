#include "sw/data/read_table.h"

#include <fmt/core.h>
#include <unistd.h>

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
namespace {

/// In step with C's stdin, std::cin could not say how much has arrived.
std::istream& standard_input() {
  std::ios::sync_with_stdio(false);
  return std::cin;
}

}  // namespace

void check_data_file(const std::string& path) {
  if (access(path.c_str(), R_OK) != 0) {
    throw InputError(fmt::format(
        "{}: {}; give a data file, '-' for standard input, or one of spirals, parityN and cross",
        path, std::generic_category().message(errno)));
  }
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    throw InputError(fmt::format("{}: this is a folder; give a data file inside it", path));
  }
}

std::optional<Table> read_if_patterns(LineReader& reader, const ReadOptions& options) {
  // Whoever says whether there is a header row has a delimited table in mind.
  return options.header.has_value() ? std::nullopt : read_pattern_file(reader);
}

Table read_table(std::istream& input, const std::string& source, const ReadOptions& options) {
  LineReader reader(input, source);
  if (auto table = read_if_patterns(reader, options)) return std::move(*table);
  return DelimitedReader(reader, find_layout(reader, options.header), options, RowUse::kLearn)
      .read_all();
}

Table load_table(const std::string& data, const ReadOptions& options) {
  if (is_builtin_problem(data)) return builtin_problem(data);
  if (data == "-") return read_table(standard_input(), "standard input", options);

  check_data_file(data);
  std::ifstream file(data, std::ios::binary);
  std::error_code error;
  const auto bytes = std::filesystem::file_size(data, error);
  if (!error) check_file_size(data, bytes);  // a pipe has no size, and is counted as it is read
  return read_table(file, data, options);
}

}  // namespace cascore
