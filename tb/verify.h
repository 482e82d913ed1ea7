#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "systemc/engines.h"
#include "tb/checkers/mismatch.h"

namespace cascore {

/// Flips one bit in a RAM of the running RTL.
class BitFlip final : public Probe {
 public:
  enum class Ram { kGradientSums, kWeights };

  /// Flips the lowest bit of lane 0's bias weight, as its rows begin, or of that weight's gradient
  /// sum, as they end. It picks the second epoch of the first pool, or without one the first epoch
  /// of the outputs. Rprop reads only a sum's sign, so the weights would not betray the latter.
  /// In whole-net descent it is always the first output's bias, as the first epoch begins.
  BitFlip(const ChipJob& job, Ram ram);

  void after_edge(Core& core, std::int64_t cycle) override;

  [[nodiscard]] std::int64_t cycle() const { return cycle_; }

 private:
  Ram ram_;
  std::int64_t cycle_ = 0;
  int line_ = 0;
  int bit_ = 0;
};

/// What came of a job under the scoreboard.
struct Verification {
  std::int64_t matched = 0;
  std::optional<Mismatch> mismatch;
  std::optional<ChipOutcome> result;  ///< Of the RTL, unless a mismatch stopped it.

  [[nodiscard]] std::int64_t cycles() const { return result ? result->counters.cycles : 0; }
};

class Scoreboard;

/// Calls `learn`, which must run the scoreboard's job under its eyes, and closes the scoreboard.
Verification judge(Scoreboard& scoreboard, const std::function<ChipOutcome()>& learn);

/// Learns a job on the RTL under a ProtocolChecker and a Scoreboard, which watch after the bench's
/// own monitors and probes.
Verification verify(const ChipJob& job, Bench bench = {}, const ProgressCallback& on_progress = {});

}  // namespace cascore
