#pragma once

#include "sw/chip/timing.h"
#include "tb/checkers/scoreboard.h"

namespace cascore {

/// The scoreboard of a run with a pool. The reference runs one pass ahead.
///
/// The events are: the decisions behind each pass, the cycle in which it starts, every gradient
/// sum and squared error before it is shifted, every word written to memory, and every
/// word of an answer.
class PoolScoreboard final : public Scoreboard {
 public:
  PoolScoreboard(const ChipJob& job, bool stalls);

  void before_edge(Core& core, std::int64_t cycle) override;
  void check_status(Bus& bus) override;
  void close(const ChipOutcome& rtl) override;

 private:
  [[nodiscard]] std::string describe_pass() const override { return expected_.describe_pass(); }
  void check_pass(const Pins& pins);
  void step_reference();
  void close_pass(std::int64_t last_cycle);

  Expectation::Reference reference_;
  Timing timing_;
  Expectation expected_;

  bool awaits_sample_ = false;  ///< The RTL is in a pass that the reference cannot begin yet.
  std::int64_t pass_cycle_ = 0;
  std::int64_t next_pass_cycle_ = 0;
  std::int64_t deadline_ = 0;
  std::int64_t macs_ = 0;
};

}  // namespace cascore
