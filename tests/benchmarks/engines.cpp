#include <fmt/core.h>

#include "tests/benchmarks/sections.h"

namespace cascore {
namespace {

/// `rtl_options` can shorten the runs on the RTL.
void compare(const BuiltProgram& program, const std::string& name, const std::string& data,
             int runs, const std::string& rtl_options, Lines& lines) {
  const auto train = [&](std::string_view engine) {
    return program.measure(
        fmt::format("train '{}' --engine {} --runs {} --jobs 1 --json", data, engine, runs));
  };
  const auto millions_a_second = [](double count, const Measured& run) {
    return fmt::format("{:.2f}", count / mean(run.each("seconds")) / 1e6);
  };
  // A connection update is a MAC forward and one for the gradient, so this is near their number.
  const auto updates = [](const Measured& run) { return mean(run.each("macs")) / 2; };

  const Measured fixed = train("fixed");
  const Measured tlm = train("tlm");
  const auto add = [&](std::string_view engine, const Measured& run, const std::string& work,
                       const std::string& cycles) {
    const double seconds = mean(run.each("seconds"));
    const bool is_same_run = run.each("epochs") == fixed.each("epochs");
    lines.push_back(
        {fmt::format("{} on {}", name, engine), fmt::format("{:.4f}", seconds),
         is_same_run ? fmt::format("{:.2f}", seconds / mean(fixed.each("seconds"))) : "", work,
         cycles});
  };
  const auto add_chip = [&](std::string_view engine, const Measured& run) {
    add(engine, run, millions_a_second(updates(run), run),
        millions_a_second(mean(run.each("cycles")), run));
  };
  add("float", train("float"), "", "");
  add("fixed", fixed, millions_a_second(updates(tlm), fixed), "");
  add_chip("tlm", tlm);
  add_chip("analog", train("analog"));
  add_chip("rtl",
           program.measure(fmt::format("train '{}' --engine rtl {} --json", data, rtl_options)));
  add_chip("verify", program.measure(fmt::format("verify '{}' {} --json", data, rtl_options)));
}

}  // namespace

Lines engines(const BuiltProgram& program) {
  Lines lines{
      {"run", "seconds", "against fixed", "million updates a second", "million cycles a second"}};
  compare(program, "spirals", "spirals", 20, "", lines);
  if (have_data_sets()) {
    compare(program, "satimage", data_set("satimage/train.csv"), 3,
            "--set round_epochs=1 --set max_rounds=4", lines);
  }
  return lines;
}

}  // namespace cascore
