#include "sw/base/output_file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path, int error) {
  throw InputError(fmt::format("{}: cannot write: {}", path.string(), std::strerror(error)));
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

/// Replacing a symbolic link would cut it, so the file that it names is replaced.
fs::path resolved(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) cannot_write(path, error.value());
  return target;
}

/// Returns 0, or the error number.
int write_to(const fs::path& path, bool sync, const std::function<void(std::FILE*)>& write) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "wb"),
                                                       &std::fclose);
  if (!file) return errno;
  write(file.get());
  const bool written = std::fflush(file.get()) == 0 && std::ferror(file.get()) == 0 &&
                       (!sync || fsync(fileno(file.get())) == 0);
  return written && std::fclose(file.release()) == 0 ? 0 : errno;
}

}  // namespace

fs::path partial_path(const fs::path& path) {
  // Several files may be open at once, and a name may have no room for a suffix.
  return path.parent_path() /
         fmt::format(".cascore-{}-{:x}.partial", getpid(), fs::hash_value(path.filename()));
}

void check_writable(const fs::path& path) {
  if (is_stream(path)) return;
  const fs::path target = resolved(path);
  if (fs::is_directory(target)) cannot_write(path, EISDIR);
  if (access(target.parent_path().c_str(), W_OK) != 0) cannot_write(path, errno);
  if (fs::exists(target) && access(target.c_str(), W_OK) != 0) cannot_write(path, errno);
}

void write_file(const fs::path& path, const std::function<void(std::FILE*)>& write) {
  if (is_stream(path)) {
    if (const int error = write_to(path, false, write); error != 0) cannot_write(path, error);
    return;
  }
  check_writable(path);
  const fs::path target = resolved(path);
  const fs::path partial = partial_path(target);
  std::error_code error;
  try {
    error.assign(write_to(partial, true, write), std::generic_category());
  } catch (...) {
    std::remove(partial.c_str());
    throw;
  }
  if (!error && fs::exists(target))
    fs::permissions(partial, fs::status(target).permissions(), error);
  if (!error) fs::rename(partial, target, error);
  if (error) {
    std::remove(partial.c_str());
    cannot_write(path, error.value());
  }
}

void write_file(const fs::path& path, std::string_view contents) {
  write_file(path,
             [&](std::FILE* file) { std::fwrite(contents.data(), 1, contents.size(), file); });
}

}  // namespace cascore
