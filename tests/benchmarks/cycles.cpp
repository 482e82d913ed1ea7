#include <fmt/core.h>

#include <array>
#include <cmath>

#include "tests/benchmarks/sections.h"

namespace cascore {
namespace {

struct LargeTable {
  std::string_view name;
  std::string_view train;
  std::string_view test;
};

constexpr std::array kLargeTables{
    LargeTable{"satimage", "satimage/train.csv", "satimage/test.csv"},
    LargeTable{"optdigits", "optdigits/train.csv", "optdigits/test.csv"},
    LargeTable{"pendigits", "pendigits/train.csv", "pendigits/test.csv"},
    LargeTable{"dna", "dna/train.csv", "dna/test.csv"},
    LargeTable{"thyroid", "fann/thyroid.train", "fann/thyroid.test"}};

std::string path_of(std::string_view file) { return data_set(std::string(file)); }

/// What the test rows add as validation rows, beyond what the first of them does. Without
/// restraint, and up to the pause, they change nothing that is learned.
double validation_share(const Program& program, const LargeTable& table) {
  const auto cycles_with = [&](const std::string& validation) {
    const Measured run = program.measure(fmt::format(
        "train '{}' --validation '{}' --task classify --set input_noise=0 --set dropout=0 "
        "--set l1_decay=0 --set l2_decay=0 --checkpoint run --checkpoint-at 128 --json",
        path_of(table.train), validation));
    return mean(run.each("cycles"));
  };
  const std::string rows = contents_of(path_of(table.test));
  const std::string first = rows.substr(0, rows.find('\n', rows.find('\n') + 1) + 1);
  return cycles_with(path_of(table.test)) / cycles_with(program.write("first.csv", first)) - 1;
}

}  // namespace

Lines cycles(const Program& program) {
  Lines lines{{"table", "test error", "neurons", "million cycles", "MACs a cycle", "on wide",
               "behind a bridge", "for validation"}};
  if (!have_data_sets()) return lines;
  double product = 1;
  for (const LargeTable& table : kLargeTables) {
    const auto train = [&](std::string_view options) {
      return program.measure(
          fmt::format("train '{}' --test '{}' --task classify --runs 5 --json {}",
                      path_of(table.train), path_of(table.test), options));
    };
    const Measured base = train("");
    const double on_base = mean(base.each("cycles"));
    const auto against_base = [&](std::string_view options) {
      return fmt::format("{:.3f}", mean(train(options).each("cycles")) / on_base);
    };
    product *= on_base / 1e6;
    lines.push_back(
        {std::string(table.name), fmt::format("{:.2f}%", 100 * mean(base.each("test_error"))),
         fmt::format("{:.0f}", mean(base.each("hidden"))), fmt::format("{:.1f}", on_base / 1e6),
         fmt::format("{:.1f}", mean(base.each("macs")) / on_base), against_base("--chip wide"),
         against_base("--set open_bursts=1 --set latency=30"),
         table.test.ends_with(".csv")
             ? fmt::format("{:.2f}%", 100 * validation_share(program, table))
             : ""});
  }
  const double geometric_mean = std::pow(product, 1.0 / kLargeTables.size());
  lines.push_back(
      {"geometric mean", "", "", fmt::format("{:.1f}", geometric_mean), "", "", "", ""});
  return lines;
}

}  // namespace cascore
