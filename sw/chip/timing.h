#pragma once

#include <cstdint>
#include <functional>

#include "sw/chip/step_costs.h"
#include "sw/learn/pass.h"

namespace cascore {

/// The steps of each pass, and so its cycles, its waveform, and what the scoreboard expects it to
/// write. Only whether a stream has ended depends on the result. RTL twin: cascore_dispatcher.
class Timing {
 public:
  /// The cycle in which the sequencer launches a pass, and the three in which it decides.
  static constexpr int kLaunchCycles = 1;
  static constexpr int kDecideCycles = 3;

  /// The pool must outlive this.
  Timing(const Pool& pool, const Layout& layout, int lanes, const MemoryTiming& memory);

  using Visit = std::function<void(const Step&)>;
  void for_each_step(const Pass& pass, const PassResult& result, const Visit& visit) const;

  [[nodiscard]] std::int64_t cycles(const Pass& pass, const PassResult& result = {}) const;

  /// Useful multiply-accumulates: those of descent, validation and streaming. They do not depend on
  /// the chip.
  [[nodiscard]] std::int64_t macs(const Pass& pass) const;

 private:
  template <typename Each>
  void for_each_group(int columns, const Cohort& cohort, Each each) const;
  void solve_steps(const Pass& pass, const Visit& visit) const;
  void output_steps(const Pass& pass, const Visit& visit) const;
  void seed_steps(const Pass& pass, const Visit& visit) const;
  void candidate_steps(const Pass& pass, const Visit& visit) const;
  void neuron_steps(const Pass& pass, const Visit& visit) const;
  [[nodiscard]] std::int64_t forward_macs(const Cohort& cohort) const;
  [[nodiscard]] std::int64_t training_macs(const Cohort& cohort, bool scored) const;

  const Pool& pool_;
  Shape shape_;
  TableMap table_;
  StepCosts costs_;
  int lanes_;
};

}  // namespace cascore
