#pragma once

#include <cstdint>
#include <optional>

#include "sw/chip/program.h"
#include "sw/driver/bus.h"
#include "sw/learn/growth.h"
#include "sw/learn/pass.h"

namespace cascore {

/// What the chip's counters say of a run.
struct Counters {
  std::int64_t cycles = 0;
  std::int64_t macs = 0;
  std::int64_t saturations = 0;
};

/// What the registers say when a run is over.
struct RunReport {
  Stop stop = Stop::kNone;
  std::int64_t epochs = 0;
  int hidden = 0;
  BestNet best;
  int output_buffer = 0;
  std::uint32_t random_state = 0;
  Counters counters;
};

/// Runs a chip through its registers. It needs no heap, exceptions or operating system.
///
///     write the rows;  driver.start(program);  while (!bus.wait_for_interrupt()) {}
///     report = driver.finish();  read the weights
class Driver {
 public:
  /// An access that failed, or an identity register that does not match the chip.
  struct Failure {
    Reg reg;
  };

  Driver(Bus& bus, const Chip& chip) : bus_(bus), chip_(chip) {}

  /// Checks the chip's identity, writes every setting, then START. After a failure it goes no
  /// further.
  void start(const Program& program);

  /// During a run: ABORT, RESET or PAUSE. After RESET there is no interrupt; wait for !busy().
  void command(Command command);
  bool busy();
  Progress progress();

  /// Reads the report and lowers the interrupt.
  RunReport finish();

  /// The first failure since start(). Values read after it mean nothing.
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

 private:
  std::int64_t read(Reg reg);
  double read_mean(Reg reg);
  void write(Reg reg, std::int64_t value);
  void check(bool good, Reg reg);

  Bus& bus_;
  Chip chip_;
  std::optional<Failure> failure_;
};

}  // namespace cascore
