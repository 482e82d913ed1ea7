#include "tests/benchmarks/program.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>
#include <sstream>

namespace cascore {

std::vector<double> Measured::each(const char* key) const {
  std::vector<double> values;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    values.push_back(nlohmann::json::parse(line).at(key));
  }
  return values;
}

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

Measured BuiltProgram::measure(const std::string& arguments) const {
  const std::string script = fmt::format("cd '{}' && exec '{}' {} >out 2>err", folder_.path(""),
                                         CASCORE_PROGRAM, arguments);
  const auto start = std::chrono::steady_clock::now();
  const pid_t process = fork();
  if (process == 0) _exit(execl("/bin/sh", "sh", "-c", script.c_str(), nullptr));
  int status = 0;
  rusage usage{};
  if (process < 0 || wait4(process, &status, 0, &usage) != process || status != 0) {
    throw std::runtime_error(
        fmt::format("cascore {} failed: {}", arguments, contents_of(folder_.path("err"))));
  }
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          static_cast<double>(usage.ru_maxrss) / 1024, contents_of(folder_.path("out"))};
}

std::string BuiltProgram::write(const std::string& name, const std::string& text) const {
  return folder_.write(name, text);
}

std::string BuiltProgram::write_table(int rows) const {
  std::array<double, 20> x{};
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  // Row by row, since a command's memory counts from the size of the process that starts it.
  std::string path = folder_.path(fmt::format("{}.csv", rows));
  std::ofstream file(path);
  for (std::size_t input = 1; input <= x.size(); ++input) file << 'x' << input << ',';
  file << "class\n";
  for (int row = 0; row < rows; ++row) {
    std::ranges::generate(x, [&] { return normal(random); });
    file << fmt::format("{:.3f},{}{}\n", fmt::join(x, ","), x[0] * x[1] > x[2] ? 'a' : 'b',
                        x[3] * x[3] > x[4] + x[5] ? 'c' : 'd');
  }
  return path;
}

}  // namespace cascore
