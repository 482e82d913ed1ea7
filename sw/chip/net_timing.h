#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sw/chip/memory_timing.h"
#include "sw/chip/net_image.h"
#include "sw/learn/whole_net/row_plan.h"

namespace cascore {

/// The cycles and useful multiply-accumulates of a sweep over a net of one shape.
/// RTL twin: cascore_sweep.
class SweepCosts {
 public:
  /// See layer_ends().
  SweepCosts(const Chip& chip, const Shape& shape, std::vector<int> ends);

  [[nodiscard]] const std::vector<int>& ends() const { return ends_; }
  [[nodiscard]] std::int64_t weights() const { return weights_; }

  /// From the start of a sweep until the next can start, if no error flows back.
  [[nodiscard]] std::int64_t forward_cycles() const { return forward_cycles_; }
  /// What the way back adds. See Array::blamed().
  [[nodiscard]] std::int64_t back_cycles(std::span<const int> blamed) const;
  [[nodiscard]] std::int64_t back_macs(std::span<const int> blamed) const;

 private:
  [[nodiscard]] std::int64_t time_forward(const Shape& shape) const;

  int lanes_;
  int words_;
  std::vector<int> ends_;
  std::int64_t weights_ = 0;
  // For each neuron, and then each output.
  std::vector<std::uint8_t> lane_of_;
  std::vector<int> back_macs_;
  std::int64_t forward_cycles_;
};

/// The cycles of the passes of whole-net descent. Those of rows depend on what the rows come to:
///
///     begin(pass);  present(...) for each pair of rows;  cycles = end(result);
///
/// docs/timing.md has the same formulas. RTL twin: cascore_net_engine.
class NetTiming {
 public:
  /// The sequencer takes these after each pass, but only one from a sample to the next.
  static constexpr int kDecideCycles = 14;

  /// `listed_ends` are the layers of a net that streams. The parameters must outlive this.
  NetTiming(const Chip& chip, const Parameters& parameters, const Layout& layout,
            const MemoryTiming& memory, std::vector<int> listed_ends = {});

  void begin(const NetPass& pass);
  /// Returns the cycle of the pass in which their sweep starts. `blamed` is empty unless the row
  /// was learned.
  std::int64_t present(const RowPair& pair, std::span<const int> blamed);
  /// From the launch of the pass to that of the next, which is a sample if `samples_next`.
  [[nodiscard]] std::int64_t end(bool samples_next) const;

  /// Of all passes so far. They do not depend on the chip.
  [[nodiscard]] std::int64_t macs() const { return macs_; }
  [[nodiscard]] const SweepCosts& sweep() const { return sweep_; }

  /// What a pass reads or writes, apart from its rows and the pseudo-inverse.
  [[nodiscard]] std::vector<Transfer> transfers(const NetPass& pass) const;
  [[nodiscard]] Transfer row_transfer(int row) const;

 private:
  [[nodiscard]] std::vector<Transfer> net_transfers(NetBuffer buffer,
                                                    std::span<const int> ends) const;
  [[nodiscard]] std::int64_t solve_cycles() const;
  [[nodiscard]] std::int64_t load_cycles(const NetPass& pass) const;
  std::int64_t run_sweep(std::int64_t fetch_cycles, std::int64_t back_cycles);

  Chip chip_;
  const Parameters& parameters_;
  Layout layout_;
  MemoryTiming memory_;
  NetImage image_;
  SweepCosts sweep_;
  PassKind kind_ = PassKind::kOpen;
  // Counted from the launch of the pass: when the next fetch begins, and when the work is done.
  std::int64_t fetch_from_ = 0;
  std::int64_t done_at_ = 0;
  std::int64_t macs_ = 0;
};

}  // namespace cascore
