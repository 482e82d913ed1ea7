#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sw/data/problem.h"
#include "sw/learn/job.h"

namespace cascore {

inline constexpr int kCheckpointVersion = 2;

/// All that was decided about the data, so that resuming guesses nothing anew.
struct CheckpointData {
  Schema schema;
  Encoding encoding;
  ChosenRows rows;
};

/// A paused run. With the same data it goes on, on any engine of the same arithmetic, exactly as it
/// would have.
struct Checkpoint {
  int version = kCheckpointVersion;  ///< Of the file that it was read from.
  std::uint64_t seed = 0;
  std::map<std::string, std::string> settings;  ///< As --set takes them.
  std::optional<CheckpointData> data;           ///< Version 1 has none.
  std::string rows_hash;                        ///< Of the scaled rows that it learns from.
  Shape shape;
  std::optional<Formats> formats;
  std::vector<Knowledge> sources;
  Snapshot snapshot;
};

/// Both throw InputError. Writing is atomic.
void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);
Checkpoint load_checkpoint(const std::filesystem::path& path);

}  // namespace cascore
