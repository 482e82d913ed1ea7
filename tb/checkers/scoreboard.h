#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

#include "systemc/engines.h"
#include "tb/checkers/expectation.h"
#include "tb/checkers/stream_tee.h"

namespace cascore {

/// Compares the RTL's observation port with the reference, event by event, and throws
/// MismatchFound at the first difference.
class Scoreboard : public Probe {
 public:
  /// With stalls the cycles are unknown, and only a pass that takes far too long is a mismatch.
  static std::unique_ptr<Scoreboard> make(const ChipJob& job, bool stalls);

  /// The job for the RTL: the same, but on a stream that the reference also sees.
  [[nodiscard]] const ChipJob& rtl_job() const { return rtl_job_; }

  /// Once the run is over, checks the status registers that no outcome carries.
  virtual void check_status(Bus& bus) = 0;
  /// Checks for leftovers, and checks what the host read back.
  virtual void close(const ChipOutcome& rtl) = 0;

  [[nodiscard]] std::int64_t matched() const { return matched_; }

 protected:
  /// Random stalls come nowhere near slowing a pass down this much, even a short one.
  static constexpr int kStallAllowance = 20;
  static constexpr int kStallMargin = 200;

  Scoreboard(const ChipJob& job, bool stalls);

  /// In the user's terms.
  [[nodiscard]] virtual std::string describe_pass() const = 0;

  /// The job for the reference.
  [[nodiscard]] Job reference_job();
  /// Takes note of the cycle and of a PAUSE.
  void enter_cycle(const Pins& pins, std::int64_t cycle);
  void check_sum(Expectation& expected, const Pins& pins);
  void check_write(Expectation& expected, const Pins& pins);
  void check_answer(const std::optional<Expected>& word, const Pins& pins);
  void check_register(Bus& bus, Reg reg, double reference);
  void check_outcome(const Outcome& reference, std::int64_t cycles, std::int64_t macs,
                     const ChipOutcome& rtl);

  void check(std::string_view what, std::int64_t reference, std::int64_t rtl);
  [[noreturn]] void fail(std::string_view what, std::string reference, std::string rtl) const;
  [[noreturn]] void fail(std::string_view what, const Expected& reference, std::int64_t rtl) const;

  StreamTee tee_;
  bool stalls_;
  std::int64_t cycle_ = 0;
  std::int64_t pause_cycle_ = std::numeric_limits<std::int64_t>::max();
  std::int64_t matched_ = 0;

 private:
  ChipJob rtl_job_;
  std::int64_t answer_words_ = 0;
};

}  // namespace cascore
