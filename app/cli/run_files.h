#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "app/run/engine.h"

namespace cascore {

/// Refuses, before any work, an output that cannot be written or that would destroy another file
/// of the same command.
class FileClaims {
 public:
  void reads(const std::filesystem::path& path) { taken_.push_back(path); }
  /// DATA may also be a built-in problem or standard input.
  void reads_data(const std::string& data);
  /// Throws InputError.
  void check(const std::filesystem::path& path) const;
  void writes(const std::filesystem::path& path);
  /// The shell may have pointed it at a file.
  void writes_standard_output();

 private:
  std::vector<std::filesystem::path> taken_;
};

/// Adds to a run's JSON the waveform that it wrote and, after a mismatch, a command that shows the
/// cycles before it. `words` are those of the command, without its outputs.
void add_watch_results(nlohmann::ordered_json& json, const EngineResult& result, const Watch& watch,
                       const std::vector<std::string>& words);

}  // namespace cascore
