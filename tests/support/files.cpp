#include "tests/support/files.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

namespace cascore {
namespace {

std::filesystem::path data_folder() {
  const char* folder = std::getenv("CASCORE_DATA");
  return folder == nullptr ? "" : folder;
}

}  // namespace

bool have_data_sets() { return std::filesystem::is_directory(data_folder()); }

std::string data_set(std::string_view relative_path) { return data_folder() / relative_path; }

std::string contents_of(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

ScratchFolder::ScratchFolder()
    : folder_(std::filesystem::temp_directory_path() / "cascore-test-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + folder_);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::path(std::string_view name) const {
  return std::filesystem::path(folder_) / name;
}

std::string ScratchFolder::write(std::string_view name, std::string_view contents) const {
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path(name), std::ios::binary);
  file << contents;
  file.close();
  return path(name);
}

}  // namespace cascore
