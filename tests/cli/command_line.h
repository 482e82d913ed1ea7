#pragma once

#include <gmock/gmock.h>
#include <sys/types.h>

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "tests/support/files.h"

namespace cascore {

/// How a command ended, and what it printed.
struct Finished {
  int status = 0;  ///< Negative for a signal that killed it.
  std::string out;
  std::string err;
};

std::vector<std::string> lines_of(const std::string& text);

/// Runs the built program as a user does: from a shell, in an empty folder.
class CommandLine : public testing::Test {
 protected:
  Finished shell(const std::string& command);
  Finished cascore(const std::string& arguments);

  /// Starts the program as the leader of a process group. finish() waits for it.
  pid_t start(const std::string& arguments);
  Finished finish(pid_t process);

  /// The runs that a command reports with --json, and the only one. It must exit with `status`.
  std::vector<nlohmann::json> runs(const std::string& arguments, int status = 0);
  nlohmann::json run(const std::string& arguments, int status = 0);

  /// Expects exit status 2, nothing on standard output, and each of `words` in the message.
  void expect_refusal(const std::string& arguments, const std::vector<std::string>& words);

  void write(const std::string& name, const std::string& contents);
  /// A table with the inputs x1, x2, ... and a target y: a smooth function of them, in the
  /// hundreds, or with `classes` one of that many names, which take turns.
  void write_table(const std::string& name, int rows, int inputs, int classes = 0);
  /// A table of numbers, under a header. `row` gives the cells of each row from its index.
  void write_rows(const std::string& name, const std::string& header, int rows,
                  const std::function<std::vector<double>(int)>& row);
  [[nodiscard]] std::string path(const std::string& name) const { return folder_.path(name); }
  [[nodiscard]] std::string read(const std::string& name) const;
  /// The names in the folder, hidden ones too, in order.
  [[nodiscard]] std::vector<std::string> files() const;

 private:
  pid_t start_shell(const std::string& command);

  ScratchFolder folder_;
  ScratchFolder streams_;
};

}  // namespace cascore
