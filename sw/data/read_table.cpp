#include "sw/data/read_table.h"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <numeric>

#include "sw/base/input_error.h"
#include "sw/data/builtin_problems.h"
#include "sw/data/delimited_file.h"
#include "sw/data/line_reader.h"
#include "sw/data/pattern_file.h"

namespace cascore {
namespace {

std::optional<Table> read_if_patterns(LineReader& reader, const ReadOptions& options) {
  // Whoever says whether there is a header row has a delimited table in mind.
  return options.header.has_value() ? std::nullopt : read_pattern_file(reader);
}

/// In step with C's stdin, std::cin could not say how much has arrived.
std::istream& standard_input() {
  std::ios::sync_with_stdio(false);
  return std::cin;
}

std::ifstream open_data_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError(fmt::format(
        "{}: {}; give a data file, '-' for standard input, or one of spirals, parityN and cross",
        path, std::generic_category().message(errno)));
  }
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    throw InputError(fmt::format("{}: this is a folder; give a data file inside it", path));
  }
  return file;
}

}  // namespace

Table read_table(std::istream& input, const std::string& source, const ReadOptions& options) {
  LineReader reader(input, source);
  if (auto table = read_if_patterns(reader, options)) return std::move(*table);
  return read_delimited_file(reader, options);
}

Table load_table(const std::string& data, const ReadOptions& options) {
  if (is_builtin_problem(data)) return builtin_problem(data);
  if (data == "-") return read_table(standard_input(), "standard input", options);

  std::ifstream file = open_data_file(data);
  std::error_code error;
  const auto bytes = std::filesystem::file_size(data, error);
  if (!error) check_file_size(data, bytes);  // a pipe has no size, and is counted as it is read
  return read_table(file, data, options);
}

TableParts::TableParts(const std::string& data, const ReadOptions& options) {
  if (is_builtin_problem(data)) {
    whole_ = builtin_problem(data);
    return;
  }
  if (data != "-") file_ = open_data_file(data);
  lines_.emplace(data == "-" ? standard_input() : file_, data == "-" ? "standard input" : data);
  whole_ = read_if_patterns(*lines_, options);
  if (!whole_) delimited_.emplace(*lines_, options);
}

std::optional<Table> TableParts::next() {
  Rows rows(whole_ ? std::min(kPartRows, whole_->rows() - rows_read_) : 0);
  std::iota(rows.begin(), rows.end(), rows_read_);
  if (lines_) lines_->forget_bytes();
  Table part = whole_ ? whole_->select_rows(rows) : delimited_->read(kPartRows);
  rows_read_ += part.rows();
  if (rows_read_ == 0) lines_->fail(lines_->line(), "the file ends without a row of data");
  return part.rows() > 0 ? std::optional(std::move(part)) : std::nullopt;
}

}  // namespace cascore
