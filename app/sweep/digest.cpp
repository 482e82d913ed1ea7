#include "app/sweep/digest.h"

#include <fmt/core.h>

#include <bit>
#include <fstream>
#include <sstream>

#include "sw/base/input_error.h"

namespace cascore {

void Digest::add(std::string_view text) { hash_.add(std::hash<std::string_view>()(text)); }

void Digest::add(const Problem& problem) {
  add(problem.data);
  if (problem.validation) add(*problem.validation);
  if (problem.test) add(*problem.test);
}

void Digest::add(const Table& table) {
  hash_.add(table.rows());
  for (const Column& column : table.columns) {
    add(column.name());
    for (std::size_t row = 0; row < column.size(); ++row) {
      if (column.is_number(row)) {
        hash_.add(std::bit_cast<std::uint64_t>(column.number(row)));
      } else {
        add(column.label(row));
      }
    }
  }
}

void Digest::add_file(const std::filesystem::path& path) {
  std::error_code absent;
  std::ostringstream bytes;
  if (!std::filesystem::exists(path, absent))
    throw InputError(path.string() + ": there is no such file");
  if (!std::filesystem::is_regular_file(path, absent) ||
      !(bytes << std::ifstream(path, std::ios::binary).rdbuf())) {
    throw InputError(path.string() + ": a sweep reads this twice, so it must be a regular file");
  }
  add(bytes.view());
}

std::string Digest::text() const { return fmt::format("{:016x}", hash_.value()); }

}  // namespace cascore
