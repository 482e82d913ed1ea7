#include <fmt/core.h>

#include <array>
#include <cmath>

#include "sw/chip/net_timing.h"
#include "sw/chip/source_image.h"
#include "sw/learn/whole_net/net_learner.h"
#include "sw/run/train.h"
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

/// The cycles that scoring the validation rows adds to a default run, as a share of it. The timing
/// model follows the run twice: as it is, and without those rows.
double validation_share(const LargeTable& table) {
  DataOptions data;
  data.data = path_of(table.train);
  data.schema.task = Task::kClassify;
  const Training training(load_problem(data), {}, 1);
  const Job& job = training.job();
  NetLearner learner(job, formats_of(kBaseChip));
  NetTiming with(kBaseChip, job.parameters, packed_layout(job.pool()),
                 {kDefaultLatency, kMostOpenBursts, kBaseChip.port_bits});
  NetTiming without = with;
  double cycles = 0;
  double added = 0;
  for (; !learner.schedule().done(); learner.end_pass()) {
    learner.begin_pass();
    with.begin(learner.schedule().pass());
    without.begin(learner.schedule().pass());
    while (std::optional<RowPair> pair = learner.upcoming()) {
      const bool learns = pair->row && learner.learns();
      learner.present();
      const auto blamed = learns ? learner.array().blamed() : std::span<const int>();
      with.present(*pair, blamed);
      pair->validation_row.reset();
      if (pair->row) without.present(*pair, blamed);
    }
    cycles += static_cast<double>(without.end(false));
    added += static_cast<double>(with.end(false) - without.end(false));
  }
  return added / cycles;
}

}  // namespace

Lines cycles(const BuiltProgram& program) {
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
         fmt::format("{:.2f}%", 100 * validation_share(table))});
  }
  const double geometric_mean = std::pow(product, 1.0 / kLargeTables.size());
  lines.push_back(
      {"geometric mean", "", "", fmt::format("{:.1f}", geometric_mean), "", "", "", ""});
  return lines;
}

}  // namespace cascore
