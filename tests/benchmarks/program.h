#pragma once

#include <string>
#include <vector>

#include "tests/support/files.h"

namespace cascore {

/// What a command cost, from start to exit, and what it printed.
struct Measured {
  double seconds = 0;
  double megabytes = 0;  ///< The most memory that it held.
  std::string output;

  /// A key of each run that --json reported.
  [[nodiscard]] std::vector<double> each(const char* key) const;
};

double mean(const std::vector<double>& values);

/// The built program, run as a user runs it, in a folder of its own.
class BuiltProgram {
 public:
  /// Throws if the command fails.
  [[nodiscard]] Measured measure(const std::string& arguments) const;

  /// Each writes a file into the folder, and returns its path.
  [[nodiscard]] std::string write(const std::string& name, const std::string& text) const;
  /// A table of 20 random inputs, and 4 classes that depend on their products.
  [[nodiscard]] std::string write_table(int rows) const;

 private:
  ScratchFolder folder_;
};

}  // namespace cascore
