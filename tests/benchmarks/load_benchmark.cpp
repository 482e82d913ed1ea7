// How fast a table of 50 columns is read. Time is CPU time; the file's text is already in memory.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <random>
#include <sstream>

#include "sw/data/read_table.h"

namespace cascore {
namespace {

constexpr int kColumns = 50;
constexpr int kRows = 1'000'000;
constexpr int kDifferentRows = 10'000;

/// `cell_format` receives three random numbers: below 256, below 10,000 and below 2.
std::string make_text(const char* cell_format, char separator) {
  std::mt19937 random(1);
  std::string header;
  std::string block;
  for (int cell = 0; cell < kDifferentRows * kColumns; ++cell) {
    const char end = (cell + 1) % kColumns == 0 ? '\n' : separator;
    if (cell < kColumns) header += fmt::format("c{}{}", cell, end);
    const auto bits = random();
    block +=
        fmt::format(fmt::runtime(cell_format), bits % 256, bits / 256 % 10'000, bits % 2) + end;
  }
  std::string text = header;
  for (int rows = 0; rows < kRows; rows += kDifferentRows) text += block;
  return text;
}

void load(benchmark::State& state, const char* cell_format, char separator) {
  std::istringstream input(make_text(cell_format, separator));
  for ([[maybe_unused]] auto iteration : state) {
    input.clear();
    input.seekg(0);
    benchmark::DoNotOptimize(read_table(input, "benchmark"));
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(input.view().size()));
}

BENCHMARK_CAPTURE(load, decimals, "{}.{:04}", ',')->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(load, decimal_commas, "{},{:04}", ';')->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(load, quoted_decimals, "\"{}.{:04}\"", ',')->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(load, small_integers, "{}", ',')->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(load, flags, "{2}", ',')->Unit(benchmark::kSecond);

}  // namespace
}  // namespace cascore
