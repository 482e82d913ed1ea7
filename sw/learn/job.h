#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sw/learn/growth.h"
#include "sw/learn/network.h"
#include "sw/learn/pool.h"
#include "sw/learn/rows.h"
#include "sw/learn/sample_stream.h"
#include "sw/learn/samples.h"
#include "sw/learn/shared_weights.h"
#include "sw/learn/whole_net/descent_state.h"

namespace cascore {

class FixedArithmetic;

/// A source that a run may recruit, or that its resumed net holds.
struct Knowledge {
  std::shared_ptr<const Source> source;
  Eigen::MatrixXd direct_wiring;  ///< See SourceProgram.
};

/// A run just after a neuron was installed. It is the same on every engine of one arithmetic.
struct Snapshot {
  std::vector<Recruit> recruits;
  std::vector<Eigen::MatrixXd> frozen;  ///< For each recruit, as in Hidden.
  Weights outputs;
  BestNet best;
  Eigen::MatrixXd best_outputs;
  std::int64_t epochs = 0;
  std::uint32_t random_state = 1;
  bool has_training_error = true;  ///< In `best`, without validation rows. Release 1 kept none.
  /// A run of whole-net descent has this, and none of the above.
  std::optional<DescentState> descent;

  /// Makes parameters take over from here.
  void apply_to(Parameters& parameters) const;
};

/// What any engine needs to learn.
struct Job {
  Parameters parameters;
  const Samples& train;
  const Samples& validation;
  std::vector<Knowledge> sources{};
  const Snapshot* start = nullptr;  ///< Goes with parameters.resume.
  SampleStream* stream = nullptr;   ///< Goes with parameters.streaming.
  /// Asked now and then. Once it says yes, the run pauses after its next neuron.
  std::function<bool()> wants_pause{};

  [[nodiscard]] Pool pool() const;

  /// The training rows come first, and then the validation rows.
  [[nodiscard]] std::span<const float> inputs(Eigen::Index row) const;
  [[nodiscard]] std::span<const float> targets(Eigen::Index row) const;
};

/// What any engine returns.
struct Outcome {
  Network network{};
  std::vector<Recruit> recruits{};  ///< One for each hidden neuron of the network.
  Stop stop = Stop::kNone;
  std::int64_t epochs = 0;
  std::uint64_t saturations = 0;
  std::optional<Snapshot> snapshot{};  ///< Of a paused run.
  /// The net before it learned the validation rows, if it did.
  std::optional<Network> validated{};
  std::optional<std::int64_t> work{};  ///< Of whole-net descent: weights times rows presented.

  /// The net that may be measured on the validation rows.
  [[nodiscard]] const Network& validated_network() const {
    return validated ? *validated : network;
  }
};

/// Called often during a run. It may throw to abandon the run.
using ProgressCallback = std::function<void(const Progress&)>;

/// How a run ended, as its schedule or the chip's registers have it.
struct Ending {
  Stop stop = Stop::kNone;
  std::int64_t epochs = 0;
  std::uint64_t saturations = 0;
  BestNet best;
  int output_buffer = 0;
  std::uint32_t random_state = 1;
  std::vector<Recruit> recruits;
};

/// Writes the training rows, then the validation rows, into a chip's memory.
void write_rows(const FixedArithmetic& arithmetic, const Job& job, RowView<std::int16_t> rows);

/// Puts the weights of `job.start`, if there is one, where a resumed run looks for them.
void write_start(const Job& job, SharedWeights& table);

/// Collects the best net, and the snapshot of a paused run, from the weight table.
Outcome read_outcome(const Job& job, const Ending& ending, SharedWeights& table,
                     const std::optional<Formats>& formats);

}  // namespace cascore
