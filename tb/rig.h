#pragma once

#include <cstdint>
#include <vector>

#include "systemc/rtl/harness.h"
#include "tb/checkers/protocol_checker.h"
#include "tb/stimulus/dice.h"
#include "tb/verify.h"

namespace cascore {

/// A core under the protocol checker, with a memory and a stream of its own. Unlike the SystemC
/// platform, it lets its user act in any cycle, and run one job after another on the same core.
class Rig final : public Bus {
 public:
  Rig(const Chip& chip, const Bench& bench, int latency);
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  [[nodiscard]] const Chip& chip() const { return chip_; }
  [[nodiscard]] int latency() const { return latency_; }
  [[nodiscard]] Harness& harness() { return harness_; }

  /// Whether the next job takes the documented cycles. The rest of a packet takes some to drop.
  [[nodiscard]] bool keeps_time() { return !stalls_ && harness_.stream().words_left() == 0; }

  /// A thrifty host writes no setting that already reads as it should, and so relies on reset
  /// values.
  void set_thrifty(bool thrifty) { thrifty_ = thrifty; }

  /// Makes a memory full of noise, just large enough for the job, at a random place in the address
  /// space, and feeds the job's stream to the core.
  Region provide(const ChipJob& job, std::uint32_t seed);

  /// Learns a job under a Scoreboard. The host wakes every `sleep_cycles`.
  Verification verify(const ChipJob& job, std::uint32_t seed, std::int64_t sleep_cycles = 20'000);

  /// Runs until the core is idle, but for `cycles` at most.
  void run(std::int64_t cycles);

  /// Reads back the settings of the latest program. Throws MismatchFound.
  void check_settings();

  bool read(std::uint32_t offset, std::uint32_t& value) override;
  /// Settings wait for the next command, and then go out in a random order. One that is
  /// refused throws ChipFault.
  bool write(std::uint32_t offset, std::uint32_t value) override;
  /// Throws ChipFault if the core has gone idle without one.
  bool wait_for_interrupt() override;

 private:
  void write_setting(Reg reg);
  void check_busy();

  Chip chip_;
  int latency_;
  bool stalls_;
  bool thrifty_ = false;
  ProtocolChecker checker_;
  Harness harness_;
  std::vector<Word> words_;
  RegisterValues settings_;
  std::vector<Reg> unwritten_;
  Dice order_;
  std::int64_t sleep_cycles_ = 1;
};

}  // namespace cascore
