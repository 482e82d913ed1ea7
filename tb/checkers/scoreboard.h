#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "sw/chip/timing.h"
#include "systemc/engines.h"
#include "tb/checkers/expectation.h"
#include "tb/checkers/stream_tee.h"

namespace cascore {

/// Compares the RTL's observation port with the reference, event by event, and throws
/// MismatchFound at the first difference. The reference runs one pass ahead.
///
/// The events are: the decisions behind each pass, the cycle in which it starts, every gradient
/// sum and squared error before it is shifted, every word written to memory, and every
/// word of an answer.
class Scoreboard final : public Probe {
 public:
  /// With stalls the cycles are unknown, and only a pass that takes far too long is a mismatch.
  Scoreboard(const ChipJob& job, bool stalls);

  void before_edge(Core& core, std::int64_t cycle) override;

  /// The job for the RTL: the same, but on a stream that the reference also sees.
  [[nodiscard]] const ChipJob& rtl_job() const { return rtl_job_; }

  /// Once the run is over, checks the status registers that no outcome carries.
  void check_status(Bus& bus);

  /// Checks for leftovers, and checks what the host read back.
  void close(const ChipOutcome& rtl);

  [[nodiscard]] std::int64_t matched() const { return matched_; }

 private:
  void check_pass(const Pins& pins);
  void step_reference();
  void close_pass(std::int64_t last_cycle);
  void check_sum(const Pins& pins);
  void check_write(const Pins& pins);
  void check_answer(const Pins& pins);
  void check(std::string_view what, std::int64_t reference, std::int64_t rtl);
  [[noreturn]] void fail(std::string_view what, std::string reference, std::string rtl) const;
  [[noreturn]] void fail(std::string_view what, const Expected& reference, std::int64_t rtl) const;

  StreamTee tee_;
  ChipJob rtl_job_;
  Expectation::Reference reference_;
  Timing timing_;
  Expectation expected_;
  bool stalls_;

  std::int64_t cycle_ = 0;
  bool awaits_sample_ = false;  ///< The RTL is in a pass that the reference cannot begin yet.
  std::int64_t pass_cycle_ = 0;
  std::int64_t next_pass_cycle_ = 0;
  std::int64_t deadline_ = 0;
  std::int64_t pause_cycle_ = std::numeric_limits<std::int64_t>::max();
  std::int64_t macs_ = 0;
  std::int64_t answer_words_ = 0;
  std::int64_t matched_ = 0;
};

}  // namespace cascore
