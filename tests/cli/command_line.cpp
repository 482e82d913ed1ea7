#include "tests/cli/command_line.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>
#include <utility>

namespace cascore {

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

pid_t CommandLine::start_shell(const std::string& command) {
  const std::string script = "cd '" + folder_.path("") + "' || exit; exec </dev/null >'" +
                             streams_.path("out") + "' 2>'" + streams_.path("err") + "'; " +
                             command;
  const pid_t process = fork();
  if (process < 0) throw std::runtime_error("cannot start a shell");
  if (process == 0) {
    setpgid(0, 0);
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(127);
  }
  return process;
}

pid_t CommandLine::start(const std::string& arguments) {
  return start_shell("exec '" CASCORE_PROGRAM "' " + arguments);
}

Finished CommandLine::finish(pid_t process) {
  int status = 0;
  EXPECT_EQ(waitpid(process, &status, 0), process);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          contents_of(streams_.path("out")), contents_of(streams_.path("err"))};
}

Finished CommandLine::shell(const std::string& command) { return finish(start_shell(command)); }

Finished CommandLine::cascore(const std::string& arguments) { return finish(start(arguments)); }

std::vector<nlohmann::json> CommandLine::runs(const std::string& arguments, int status) {
  const Finished finished = cascore(arguments + " --json");
  EXPECT_EQ(finished.status, status) << arguments << "\n" << finished.err;
  std::vector<nlohmann::json> objects;
  for (const std::string& line : lines_of(finished.out))
    objects.push_back(nlohmann::json::parse(line));
  return objects;
}

nlohmann::json CommandLine::run(const std::string& arguments, int status) {
  const std::vector<nlohmann::json> objects = runs(arguments, status);
  EXPECT_EQ(objects.size(), 1) << arguments;
  return objects.at(0);
}

void CommandLine::expect_refusal(const std::string& arguments,
                                 const std::vector<std::string>& words) {
  const Finished finished = cascore(arguments);
  EXPECT_EQ(finished.status, 2) << arguments << "\n" << finished.err;
  EXPECT_EQ(finished.out, "") << arguments;
  for (const std::string& word : words)
    EXPECT_THAT(finished.err, testing::HasSubstr(word)) << arguments;
}

void CommandLine::write(const std::string& name, const std::string& contents) {
  std::ignore = folder_.write(name, contents);
}

void CommandLine::write_table(const std::string& name, int rows, int inputs, int classes) {
  std::mt19937 random(rows);
  std::ostringstream text;
  for (int input = 1; input <= inputs; ++input) text << 'x' << input << ',';
  text << "y\n";
  for (int row = 0; row < rows; ++row) {
    const int label = classes > 0 ? row % classes : 0;
    double sum = 0;
    for (int input = 0; input < inputs; ++input) {
      const double value = std::ldexp(random(), -31) - 1 + 0.8 * label;
      sum += value;
      text << value << ',';
    }
    if (classes > 0) {
      text << "kind" << label << '\n';
    } else {
      text << 500 + 100 * std::sin(2 * sum) << '\n';
    }
  }
  write(name, text.str());
}

void CommandLine::write_rows(const std::string& name, const std::string& header, int rows,
                             const std::function<std::vector<double>(int)>& row) {
  std::ostringstream text;
  text.precision(9);
  text << header;
  for (int index = 0; index < rows; ++index) {
    for (char before = '\n'; const double cell : row(index))
      text << std::exchange(before, ',') << cell;
  }
  write(name, text.str() + "\n");
}

std::string CommandLine::read(const std::string& name) const {
  return contents_of(folder_.path(name));
}

std::vector<std::string> CommandLine::files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path(""))) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace cascore
