#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "sw/chip/layout.h"
#include "sw/learn/parameters.h"
#include "sw/learn/pass.h"

namespace cascore {

/// The documented memory answers a burst this many cycles after taking it, unless told otherwise.
inline constexpr int kDefaultLatency = 4;
/// The memory port counts unanswered writes in ten bits.
inline constexpr int kMaxLatency = 1000;

/// Words that a step reads or writes, and the first of them.
struct Traffic {
  std::int64_t address = 0;
  std::int64_t words = 0;
};

/// One step of a pass, as cascore_dispatcher issues it.
struct Step {
  std::string_view job;
  std::int64_t cycles = 0;
  Traffic read;
  Traffic written;
};

/// The cost of each pass, derived from the RTL's state machines: docs/timing.md has the formulas.
class Timing {
 public:
  /// The cycle in which the sequencer launches a pass, and the three in which it decides.
  static constexpr int kLaunchCycles = 1;
  static constexpr int kDecideCycles = 3;

  Timing(const Parameters& parameters, const Layout& layout, int lanes, int latency);

  using Visit = std::function<void(const Step&)>;
  void for_each_step(const Pass& pass, const Visit& visit) const;

  [[nodiscard]] std::int64_t cycles(const Pass& pass) const;

  /// Useful multiply-accumulates: those of descent and validation. They do not depend on the chip.
  [[nodiscard]] std::int64_t macs(const Pass& pass) const;

 private:
  template <typename Each>
  void for_each_group(const Window& window, Each each) const;
  void solve_steps(const Pass& pass, const Visit& visit) const;
  void install_steps(const Pass& pass, const Visit& visit) const;

  [[nodiscard]] Traffic entries(const Window& window) const;
  [[nodiscard]] Step load(const Window& window) const;
  [[nodiscard]] Step store(std::string_view job, const Window& window) const;
  [[nodiscard]] Step forward(std::string_view job, int first_row, int rows, int units,
                             int lanes) const;
  [[nodiscard]] Step candidates(const Pass& pass) const;
  [[nodiscard]] Step write_back(std::string_view job, int rows, int units, int word,
                                int lanes) const;
  [[nodiscard]] Step sweeps() const;

  Parameters parameters_;
  Shape shape_;
  TableMap table_;
  Layout layout_;
  int lanes_;
  std::int64_t latency_;
};

}  // namespace cascore
