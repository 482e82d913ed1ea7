#pragma once

#include <string>
#include <string_view>

namespace cascore {

/// Whether the environment variable CASCORE_DATA names a folder of public data sets.
bool have_data_sets();

/// The path of a file in that folder, such as `data_set("satimage/train.csv")`.
std::string data_set(std::string_view relative_path);

std::string contents_of(const std::string& path);

/// A fresh folder that is removed, with its contents, at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::string path(std::string_view name) const;

  /// Writes a file in the folder and returns its path.
  [[nodiscard]] std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::string folder_;
};

}  // namespace cascore

/// Skips the current GoogleTest test, visibly, when the public data sets are absent.
#define CASCORE_REQUIRE_DATA_SETS() \
  if (!::cascore::have_data_sets()) \
  GTEST_SKIP() << "set CASCORE_DATA to the folder of public data sets to run this test"
