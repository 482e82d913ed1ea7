#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <vector>

#include "app/experiment/experiment.h"
#include "app/experiment/results.h"

namespace cascore {

struct StudyOptions {
  std::uint64_t seed = 1;
  std::optional<int> runs;  ///< By default, the experiment's own.
  int jobs = 1;
  Assignments set;                                   ///< These win over the experiment's settings.
  std::optional<std::filesystem::path> data_folder;  ///< By default, that of the experiment's file.
};

/// Hears of each run as `--json` prints it, in order of seed, target and condition.
using RunListener = std::function<void(const nlohmann::ordered_json&)>;

/// Runs every condition on its targets, once for each seed. The conditions of one seed share their
/// sources and their test rows. The results do not depend on `jobs`. Throws InputError.
std::vector<Trial> run_study(const Experiment& experiment, const StudyOptions& options,
                             const RunListener& on_run = {});

}  // namespace cascore
