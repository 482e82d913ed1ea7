// Times the built program, and prints a table for each section.
// Usage: program_benchmark [SECTION...]     (default: all)

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>

#include "sw/data/text_table.h"
#include "tests/benchmarks/sections.h"

namespace cascore {
namespace {

struct Section {
  std::string_view name;
  Lines (*measure)(const BuiltProgram&);
};

/// FANN comes last, since a command's memory counts from the size that this process has reached.
constexpr std::array kSections{Section{"commands", commands}, Section{"scaling", scaling},
                               Section{"engines", engines},   Section{"streams", streams},
                               Section{"cycles", cycles},     Section{"fann", against_fann}};

void print(const Lines& lines) {
  std::vector<TextColumn> columns(lines.front().size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i].push_back(line.at(i));
  }
  fmt::print("{}\n", table_text(columns));
  std::fflush(stdout);
}

void measure(const std::vector<std::string_view>& wanted) {
  for (const std::string_view name : wanted) {
    if (std::ranges::count(kSections, name, &Section::name) == 0) {
      throw std::invalid_argument(
          "the sections are fann, cycles, engines, streams, scaling and commands");
    }
  }
  if (!have_data_sets()) fmt::print("Without CASCORE_DATA, the public tables are left out.\n\n");
  const BuiltProgram program;
  for (const Section& section : kSections) {
    if (wanted.empty() || std::ranges::count(wanted, section.name) > 0) {
      print(section.measure(program));
    }
  }
}

}  // namespace
}  // namespace cascore

int main(int argc, char** argv) try {
  cascore::measure({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
