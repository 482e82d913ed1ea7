#include <fmt/format.h>

#include "tests/benchmarks/sections.h"

namespace cascore {
namespace {

struct Input {
  std::string data;
  std::string learning;
  std::string model;
  std::string problem;
  std::string experiment;
};

/// In an order in which the model is saved before it is used.
std::vector<std::string> command_lines() {
  std::vector<std::string> all{
      "train {data} {learning} --model {model}", "train {data} {learning} --report report.html",
      "train {data} {learning} --wave wave.fst --engine rtl", "verify {data} {learning}"};
  for (const std::string command :
       {"train {data} {learning}", "predict {model} {data}", "stream {model} {data}"}) {
    for (const char* engine : {"float", "fixed", "tlm", "analog", "rtl"}) {
      all.push_back(command + " --engine " + engine);
    }
  }
  for (const std::string engine : {"float", "fixed", "tlm"}) {
    all.push_back("sweep {data} {learning} --vary pool=4,8 --runs 2 --jobs 1 --engine " + engine);
    all.push_back("experiment {experiment} --jobs 1 --engine " + engine);
  }
  for (const std::string engine : {"float", "fixed"}) {
    all.push_back("train {data} --set descent=whole_net --model whole-{model} --engine " + engine);
    all.emplace_back("predict whole-{model} {data}");
    all.emplace_back("stream whole-{model} {data}");
  }
  for (const std::string format : {"fann", "c", "memory"}) {
    all.push_back("export {model} --format " + format);
  }
  all.emplace_back("data {problem}");
  all.emplace_back("chip base");
  return all;
}

std::string fill_in(const std::string& command, const Input& input) {
  using fmt::arg;
  return fmt::format(fmt::runtime(command), arg("data", input.data),
                     arg("learning", input.learning), arg("model", input.model),
                     arg("problem", input.problem), arg("experiment", input.experiment));
}

}  // namespace

Lines commands(const BuiltProgram& program) {
  const Input small{"parity6", "", "small.json", "parity6", "spirals --runs 1"};
  const Input large{
      "'" + program.write_table(20'000) + "'",
      "--max-hidden 2 --set window=2 --set output_windows=1 --set candidate_windows=1",
      "large.json", "parity18", "spirals --runs 50"};
  Lines lines{{"command", "small: seconds", "megabytes", "large: seconds", "megabytes"}};
  for (const std::string& command : command_lines()) {
    lines.push_back({fill_in(command, {"DATA", "...", "MODEL", "PROBLEM", "NAME"})});
    for (const Input& input : {small, large}) {
      const Measured measured = program.measure(fill_in(command, input));
      lines.back().push_back(fmt::format("{:.3f}", measured.seconds));
      lines.back().push_back(fmt::format("{:.0f}", measured.megabytes));
    }
  }
  return lines;
}

}  // namespace cascore
