#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sw/chip/net_timing.h"
#include "sw/learn/schedule.h"
#include "systemc/tlm/pass_record.h"
#include "systemc/tlm/shared_weights.h"

namespace cascore::blocks {

/// Walks one of the reference's two schedules from START to the interrupt. It gives each block its
/// part of a pass, and waits for the cycles that the RTL takes. Within the rows of whole-net
/// descent and within a stream, it runs ahead of simulated time by up to a quantum.
///
///     kCommand  write  ABORT, RESET or PAUSE
///
/// RTL twins: cascore_sequencer and cascore_descent_sequencer.
class Sequencer final : public ChipBlock {
 public:
  static constexpr std::int64_t kQuantumCycles = 8192;

  Link registers{"registers"};
  Link memory_port{"memory_port"};
  Link row_buffer{"row_buffer"};
  Link stream_port{"stream_port"};
  WeightLink shared_weights{"shared_weights", formats()};
  Link training_network{"training_network"};
  Link validation_network{"validation_network"};
  Link neuron_addition{"neuron_addition"};

  SC_HAS_PROCESS(Sequencer);
  /// `on_net_pass` stands in for that of the listeners, who also want to see the weights.
  Sequencer(const sc_core::sc_module_name& name, const Chip& chip, const Listeners& listeners,
            std::function<void(const NetPassRecord&)> on_net_pass);

 private:
  // A thread's stack would not be unwound if the simulation ended early, so a run's state is here.
  struct PoolRun {
    Pool pool;
    std::optional<Schedule> schedule{};
    std::optional<Timing> timing{};
    std::int64_t macs = 0;
  };
  struct DescentRun {
    NetRecord record;
    std::vector<int> listed_ends;
    DescentSchedule schedule;
    NetTiming timing;
    std::uint32_t random_state = 0;
    std::vector<int> blamed{};
    std::vector<float> output_errors{};
  };

  void begin_run() override;
  void serve(const Request& request) override;
  void await_starts();
  void run();
  void begin_blocks(std::initializer_list<Link*> blocks);
  [[noreturn]] void halt(Stop fault);
  /// Lets time pass up to this cycle from START; with `may_lag`, only once a quantum is due.
  void reach(std::int64_t cycle, bool may_lag);
  void report(bool finished);
  static void report_progress(Stop stop, PassKind pass, const Progress& progress,
                              RegisterValues& values);

  // The pool.
  void open_pool(const MemoryTiming& memory);
  void run_pool_pass();
  PassResult carry_out(const Pass& pass, bool& bad_packet);
  PassResult recall(Pass pass);
  void report_pool(RegisterValues& values) const;

  // Whole-net descent.
  void open_descent(const MemoryTiming& memory);
  void run_net_pass();
  NetResult carry_out(const NetPass& pass);
  void load(const NetPass& pass);
  void save(const NetPass& pass);
  NetResult present_rows(const NetPass& pass);
  NetResult take_packet(const NetPass& pass);
  void sweep(const RowPair& pair, bool learns);
  [[nodiscard]] Transfer net_in_memory(const NetPass& pass, const Outline& outline) const;
  [[nodiscard]] Outline stored_outline(const NetPass& pass) const;
  void report_descent(RegisterValues& values);

  const Listeners& listeners_;
  std::function<void(const NetPassRecord&)> on_net_pass_;
  sc_core::sc_event started_;
  sc_core::sc_event aborted_;

  std::optional<PoolRun> pool_;
  std::optional<DescentRun> descent_;
  bool pausing_ = false;
  bool aborting_ = false;
  Stop fault_ = Stop::kNone;
  std::int64_t launched_ = 0;      ///< The cycle in which the pass was.
  std::int64_t reached_ = 0;       ///< The cycle up to which time has passed.
  std::uint64_t saturations_ = 0;  ///< Of the pool's passes.
};

/// Has a network carry out a pass of the pool.
inline PassResult run_on(Link& network, const Pass& pass) {
  network.put(At::kPass, pass);
  return network.get<PassResult>(At::kResult);
}

}  // namespace cascore::blocks
