#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "sw/data/problem.h"
#include "sw/driver/driver.h"
#include "sw/model/model.h"
#include "sw/run/settings.h"
#include "tb/mismatch.h"
#include "tb/timeline.h"

namespace cascore {

struct WaveRequest {
  std::filesystem::path path;
  std::optional<Moment> from;
  std::optional<std::int64_t> cycles;
};

/// What to do with a problem, apart from the seed.
struct RunRequest {
  Choices choices;
  Goal default_goal = Goal::kGeneralize;
  bool verify = false;  ///< Runs the RTL under the scoreboard.
  bool inject = false;
  std::optional<WaveRequest> wave;
};

/// The misclassified fraction or the RMSE on each part of the data that exists.
struct Errors {
  std::optional<double> train;
  std::optional<double> validation;
  std::optional<double> test;
};

struct RunResult {
  std::uint64_t seed = 0;
  Settings settings;
  Parameters parameters;
  Encoding encoding;
  std::optional<Outcome> outcome;  ///< None after a mismatch.
  Errors errors;
  double seconds = 0;
  std::optional<Counters> counters;
  std::optional<std::int64_t> matched;
  std::optional<Mismatch> mismatch;
  bool wrote_wave = false;
  Notes notes;

  [[nodiscard]] Model model() const { return {encoding, outcome.value().network}; }
};

/// Reports a run's progress with the training RMSE on the scale of the outputs.
using RunProgress = std::function<void(int hidden, std::int64_t epochs, double rmse)>;

/// Splits and encodes the problem, learns it on the chosen engine, and measures the net that comes
/// back. A waveform is completed even if `on_progress` throws. Throws InputError and ChipFault.
RunResult run(const Problem& problem, const RunRequest& request, std::uint64_t seed,
              const RunProgress& on_progress = {});

}  // namespace cascore
