#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "app/run/record.h"
#include "sw/driver/driver.h"
#include "sw/learn/job.h"
#include "sw/run/settings.h"
#include "tb/checkers/mismatch.h"
#include "tb/timeline.h"

namespace cascore {

struct WaveRequest {
  std::filesystem::path path;
  std::optional<Moment> from;
  std::optional<std::int64_t> cycles;
};

/// How a run on a chip is watched.
struct Watch {
  bool verify = false;  ///< Runs the RTL under the scoreboard.
  bool inject = false;
  bool stalls = false;  ///< Every port stalls at random, so the cycles are not the documented ones.
  std::optional<WaveRequest> wave;
  bool record = false;                 ///< Keeps what a report needs, on any engine.
  std::optional<std::string> board{};  ///< The serial device of a board that runs the RTL.

  /// Throws InputError if the chosen engine cannot be watched like this.
  void check(const Settings& settings) const;
};

struct EngineResult {
  std::optional<Outcome> outcome;  ///< None after a mismatch.
  double seconds = 0;
  std::optional<Counters> counters;
  std::optional<std::int64_t> matched;
  std::optional<Mismatch> mismatch;
  std::optional<Record> record;
  bool wrote_wave = false;
  Notes notes;
};

/// How long some work takes.
double seconds_of(const std::function<void()>& work);

/// Runs a job on the engine of the settings, and fills in `result`. A waveform ends when the job
/// wants a pause, and is completed even if `on_progress` throws. Throws InputError and ChipFault.
void run_engine(const Job& job, const Settings& settings, const Watch& watch,
                const ProgressCallback& on_progress, EngineResult& result);

}  // namespace cascore
