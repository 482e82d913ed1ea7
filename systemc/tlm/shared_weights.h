#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>

#include <optional>
#include <systemc>

#include "sw/chip/memory_weights.h"
#include "systemc/tlm/messages.h"

namespace cascore::blocks {

/// The one way to the weight table in memory, for both networks and for neuron addition.
/// RTL twin: cascore_shared_weights, with the load and store engines.
class SharedWeights : public sc_core::sc_module {
 public:
  tlm_utils::multi_passthrough_target_socket<SharedWeights> users{"users"};

  SharedWeights(const sc_core::sc_module_name& name, const Chip& chip)
      : sc_module(name), formats_(formats_of(chip)) {
    users.register_b_transport(this, &SharedWeights::serve);
  }

 private:
  void serve(int /*user*/, tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
    if (const auto* load = received<LoadWeights>(payload)) {
      table_->load(load->window, load->weights);
    } else if (const auto* store = received<StoreWeights>(payload)) {
      table_->store(store->window, store->weights);
    } else if (const auto* log = received<StoreLog>(payload)) {
      table_->store_log(log->column, log->recruit);
    } else if (const auto* run = received<Run>(payload)) {
      table_.emplace(run->region, run->program.layout, formats_);
    }
  }

  Formats formats_;
  std::optional<MemoryWeights> table_;
};

}  // namespace cascore::blocks
