#include "app/sweep/journal.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::string_view kExtension = ".jsonl";

}  // namespace

Journal::Journal(fs::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) fail(error.value());
}

Journal::~Journal() {
  for (const int file : {lock_file_, own_file_}) {
    if (file >= 0) close(file);
  }
}

void Journal::lock() {
  lock_file_ = open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_file_ < 0) fail(errno);
  // Workers that outlive a killed sweep do not inherit this kind of lock. Some cluster file systems
  // have no locks at all, and there the sweep goes on without.
  if (lockf(lock_file_, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
    throw InputError(fmt::format(
        "{}: another sweep is using this journal; wait for it, or give another --journal",
        folder_.string()));
  }
}

void Journal::read() {
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    if (file.path().extension() != kExtension) continue;
    std::ifstream lines(file.path());
    for (std::string line; std::getline(lines, line);) {
      Json entry = Json::parse(line, nullptr, false);
      if (!entry.is_object() || !entry["key"].is_string() || !entry["run"].is_object()) continue;
      (entry["run"].contains("refused") ? refusals_ : runs_)[entry["key"]] = entry["run"].dump();
    }
  }
}

Json Journal::find(const std::string& key) const {
  const auto& entries = has_run(key) ? runs_ : refusals_;
  const auto found = entries.find(key);
  return found != entries.end() ? Json::parse(found->second) : Json();
}

void Journal::append(const std::string& key, const Json& run) {
  if (own_file_ < 0) {
    std::string name = folder_ / fmt::format("runs-XXXXXX{}", kExtension);
    own_file_ = mkostemps(name.data(), kExtension.size(), O_CLOEXEC);
    if (own_file_ < 0) fail(errno);
  }
  const std::string line =
      Json{{"key", key}, {"run", run}}.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  const ssize_t written = write(own_file_, line.data(), line.size());
  if (written != std::ssize(line)) fail(written < 0 ? errno : ENOSPC);
}

void Journal::fail(int error) const {
  throw InputError(
      fmt::format("{}: cannot keep the sweep's journal here: {}; give --journal another folder",
                  folder_.string(), std::strerror(error)));
}

}  // namespace cascore
