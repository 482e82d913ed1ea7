#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <optional>
#include <systemc>

#include "sw/chip/memory_weights.h"
#include "sw/learn/schedule.h"
#include "systemc/tlm/messages.h"
#include "systemc/tlm/pass_record.h"
#include "systemc/tlm/stream_port.h"

namespace cascore::blocks {

/// Walks the reference's Schedule from START to the interrupt. It sends each pass to the block
/// that owns it, and waits once for the cycles that the block reports.
/// RTL twin: cascore_sequencer.
class Sequencer : public sc_core::sc_module {
 public:
  using Socket = tlm_utils::simple_initiator_socket<Sequencer>;

  tlm_utils::simple_target_socket<Sequencer> orders{"orders"};
  Socket status{"status"};
  Socket memory{"memory"};
  Socket shared_weights{"shared_weights"};
  Socket training_network{"training_network"};
  Socket validation_network{"validation_network"};
  Socket neuron_addition{"neuron_addition"};

  SC_HAS_PROCESS(Sequencer);
  Sequencer(const sc_core::sc_module_name& name, const Chip& chip, StreamPort& stream,
            PassListener listener);

 private:
  void take_order(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void await_starts();
  /// Each returns a fault, or Stop::kNone.
  Stop prepare();
  Stop run_pass();
  void report(bool finished, Stop stop);
  Socket& owner(PassKind kind);

  Chip chip_;
  StreamPort& stream_;
  PassListener listener_;
  sc_core::sc_event started_;
  sc_core::sc_event aborted_;

  // The state of a run. A thread's stack would not be unwound if the simulation ended early.
  RegisterValues registers_;
  Program program_;
  std::optional<Pool> pool_;
  std::optional<Timing> timing_;
  std::optional<RowBuffer> rows_;
  std::optional<MemoryWeights> weights_;
  std::optional<Schedule> schedule_;
  bool aborting_ = false;
  std::int64_t cycles_ = 0;
  std::int64_t macs_ = 0;
  std::int64_t saturations_ = 0;
};

}  // namespace cascore::blocks
