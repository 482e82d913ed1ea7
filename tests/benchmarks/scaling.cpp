#include <fmt/core.h>

#include "tests/benchmarks/sections.h"

namespace cascore {

Lines scaling(const BuiltProgram& program) {
  Lines lines{{"change", "before", "after", "ratio"}};
  const auto add = [&](const std::string& change, double before, double after) {
    lines.push_back({change, fmt::format("{:.4g}", before), fmt::format("{:.4g}", after),
                     fmt::format("{:.2f}", after / before)});
  };

  const auto add_cores = [&](std::string_view name, const std::string& data, int runs) {
    const auto runs_a_second = [&](int jobs) {
      return runs / program.measure(fmt::format("train '{}' --runs {} --jobs {}", data, runs, jobs))
                        .seconds;
    };
    const double on_one = runs_a_second(1);
    add(fmt::format("a second core: runs a second, {}", name), on_one, runs_a_second(2));
  };
  add_cores("spirals", "spirals", 200);
  if (have_data_sets()) add_cores("satimage", data_set("satimage/train.csv"), 10);

  const std::string few = program.write_table(50'000);
  const std::string many = program.write_table(500'000);
  for (const std::string_view engine : {"float", "fixed", "tlm"}) {
    const auto train = [&](const std::string& data) {
      return program.measure(
          fmt::format("train '{}' --engine {} --max-hidden 4 --json", data, engine));
    };
    const auto epoch = [](const Measured& run) {
      return 1000 * mean(run.each("seconds")) / mean(run.each("epochs"));
    };
    const Measured before = train(few);
    const Measured after = train(many);
    add(fmt::format("ten times the rows: ms an epoch, {}", engine), epoch(before), epoch(after));
    add(fmt::format("ten times the rows: megabytes, {}", engine), before.megabytes,
        after.megabytes);
  }
  return lines;
}

}  // namespace cascore
