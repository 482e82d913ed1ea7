#include "systemc/rtl/core_cache.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>

#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "systemc/rtl/rtl_sources.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;

/// Hidden symbols keep the library's copy of Verilator's runtime apart from the program's.
constexpr std::string_view kBuildCommand =
    "cp systemc/rtl/core_plugin.cpp.in plugin.cpp && "
    "verilator --cc --exe --build -j 0 --prefix Vcore --top-module cascore_top -Wno-fatal "
    "--trace-fst --trace-structs {} systemc/rtl/core.vlt -F rtl/files.f plugin.cpp "
    "-CFLAGS '-std=c++23 -fPIC -fvisibility=hidden -I..' -LDFLAGS '-shared -Wl,-Bsymbolic' "
    "-MAKEFLAGS 'OPT_FAST=-O1 OPT_GLOBAL=-O1' -o core.so";

fs::path cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (cache != nullptr && *cache == '/') return fs::path(cache) / "cascore";
  if (home != nullptr && *home == '/') return fs::path(home) / ".cache" / "cascore";
  throw InputError("the RTL of this chip needs a cache folder; set HOME or XDG_CACHE_HOME");
}

std::string build_command() { return fmt::format(kBuildCommand, verilator_options()); }

/// Changes with the chip, the sources and the way that they are built.
std::string key_of(const Chip& chip) {
  std::string everything = chip_macros(chip) + build_command();
  for (const SourceFile& file : embedded_sources()) everything += file.text;
  return fmt::format("{:016x}", std::hash<std::string>()(everything));
}

/// Workers that want the same chip wait for the one that builds it.
class FileLock {
 public:
  explicit FileLock(const fs::path& path)
      : file_(open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (file_ < 0 || flock(file_, LOCK_EX) != 0) throw InputError(path.string() + ": cannot lock");
  }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() { close(file_); }

 private:
  int file_;
};

void build(const Chip& chip, const fs::path& library) {
  // make cannot work in a folder with spaces in its name, which a home folder may have.
  std::string pattern = fs::temp_directory_path() / "cascore-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw InputError(pattern + ": cannot make a folder");
  const fs::path folder = pattern;
  write_rtl(chip, folder / "rtl");
  fs::create_directories(folder / "systemc" / "rtl");
  for (const auto& [name, text] : embedded_sources()) {
    if (name.starts_with("systemc/")) write_file(folder / name, text);
  }

  fmt::print(stderr, "note: building the RTL of this chip, once; it takes up to a minute\n");
  setenv("CASCORE_BUILD_FOLDER", folder.c_str(), 1);
  const std::string command =
      fmt::format("cd \"$CASCORE_BUILD_FOLDER\" && ({}) >build.log 2>&1", build_command());
  if (std::system(command.c_str()) != 0) {
    throw InputError(fmt::format(
        "the RTL of this chip could not be built; it needs Verilator, make and g++. See {}",
        (folder / "build.log").string()));
  }
  const fs::path partial = partial_path(library);
  fs::copy_file(folder / "obj_dir" / "core.so", partial, fs::copy_options::overwrite_existing);
  fs::rename(partial, library);
  fs::remove_all(folder);
}

}  // namespace

PluginEntry cached_core_factory(const Chip& chip) {
  const fs::path library = cache_folder() / (key_of(chip) + ".so");
  if (!fs::exists(library)) {
    std::error_code reported_below;
    fs::create_directories(library.parent_path(), reported_below);
    check_writable(library);
    const FileLock lock(fs::path(library).replace_extension(".lock"));
    if (!fs::exists(library)) build(chip, library);
  }
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* factory = handle != nullptr ? dlsym(handle, "cascore_make_core") : nullptr;
  if (factory == nullptr) throw InputError(fmt::format("{}; delete that file", dlerror()));
  return reinterpret_cast<PluginEntry>(factory);
}

}  // namespace cascore
