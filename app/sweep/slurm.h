#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace cascore {

/// The Slurm job array that fills one journal. It is known by a name made from the journal's path,
/// so a sweep that was killed finds it again. A Slurm command that fails throws InputError.
class JobArray {
 public:
  explicit JobArray(const std::filesystem::path& journal);

  /// Whether any task is waiting or running.
  [[nodiscard]] bool is_queued() const;

  /// Each task runs `command` in the current folder, with `--shard` and `--jobs` added, and
  /// logs to the journal. `options` go to sbatch. Returns the job's number.
  [[nodiscard]] std::string submit(const std::vector<std::string>& command,
                                   const std::set<int>& tasks,
                                   const std::vector<std::string>& options) const;

  /// Returns when the queue has no more of it. Ctrl-C cancels it, and throws Interrupted.
  void await() const;

 private:
  std::filesystem::path journal_;
  std::string name_;
};

}  // namespace cascore
