#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "app/run/engine.h"
#include "sw/data/problem.h"
#include "sw/model/checkpoint.h"
#include "sw/model/knowledge.h"
#include "sw/model/model.h"
#include "sw/run/assessment.h"
#include "sw/run/table_samples.h"

namespace cascore {

/// What to do with a problem, apart from the seed.
struct RunRequest {
  Choices choices;
  Goal default_goal = Goal::kGeneralize;
  std::vector<SourceModel> sources{};
  Watch watch{};

  /// Goes on from here, with its settings under the choices, its sources and its seed. The problem
  /// must be from load_problem_to_resume().
  const Checkpoint* resume = nullptr;
  int pause_at = 0;
  /// Asked now and then; once it says yes, the run pauses after its next neuron. On a chip that
  /// cannot pause, the run throws Interrupted.
  std::function<bool()> wants_pause{};

  /// Rows that the same START goes on to learn from, one by one, when growth has ended.
  std::optional<StreamSource> stream{};
};

/// The misclassified fraction or the RMSE on each part of the data that exists.
struct Errors {
  std::optional<double> train;
  std::optional<double> validation;
  std::optional<double> test;
};

struct RunResult : EngineResult {
  std::uint64_t seed = 0;
  Settings settings;
  Parameters parameters;
  Encoding encoding;
  /// The user's rows, however often --balance repeats them.
  Eigen::Index train_rows = 0;
  Eigen::Index validation_rows = 0;
  Errors errors;
  std::optional<Assessment> assessment;  ///< On the test rows, or else the validation rows.
  std::optional<Calibration> calibration;
  std::optional<Checkpoint> checkpoint;  ///< Of a paused run.
  std::optional<StreamScore> stream;
  std::optional<Prepared> rows;  ///< Kept along with a record.

  [[nodiscard]] Model model() const { return {encoding, outcome.value().network, calibration}; }
};

/// Reports a run's progress with the training RMSE on the scale of the outputs.
using RunProgress = std::function<void(int hidden, std::int64_t epochs, double rmse)>;

/// Splits and encodes the problem, learns it on the chosen engine, and measures the net that comes
/// back. Throws InputError and ChipFault.
RunResult run(const Problem& problem, const RunRequest& request, std::uint64_t seed,
              const RunProgress& on_progress = {});

}  // namespace cascore
