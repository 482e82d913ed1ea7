#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sw/learn/job.h"

namespace cascore {

/// A paused run. With the same data it goes on, on any engine of the same arithmetic, exactly as it
/// would have.
struct Checkpoint {
  std::uint64_t seed = 0;
  std::map<std::string, std::string> settings;  ///< As --set takes them.
  std::string rows_hash;                        ///< Of the scaled rows that it learns from.
  Shape shape;
  std::optional<Formats> formats;
  std::vector<Knowledge> sources;
  Snapshot snapshot;
};

inline constexpr int kCheckpointVersion = 1;

/// Both throw InputError. Writing is atomic.
void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);
Checkpoint load_checkpoint(const std::filesystem::path& path);

}  // namespace cascore
