#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace cascore {

/// A folder of finished runs, each under a key that stands for everything that decided it. Every
/// process appends lines to a file of its own, so the folder may be shared between machines, and a
/// kill loses at most the line that was being written. Failures throw InputError.
class Journal {
 public:
  /// Creates the folder if need be.
  explicit Journal(std::filesystem::path folder);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Keeps other sweeps out for as long as this process lives.
  void lock();

  /// Reads what all processes have written so far.
  void read();
  /// What read() found: a run, an object with the key `refused`, or null.
  [[nodiscard]] nlohmann::ordered_json find(const std::string& key) const;
  /// A refusal does not count, since its cause may have gone.
  [[nodiscard]] bool has_run(const std::string& key) const { return runs_.contains(key); }

  /// A forked process may call it, provided that its parent has not.
  void append(const std::string& key, const nlohmann::ordered_json& run);

 private:
  [[noreturn]] void fail(int error) const;

  std::filesystem::path folder_;
  std::map<std::string, std::string> runs_;  // as text, which is much smaller
  std::map<std::string, std::string> refusals_;
  int lock_file_ = -1;
  int own_file_ = -1;
};

}  // namespace cascore
