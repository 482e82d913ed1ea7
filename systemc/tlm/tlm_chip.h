#pragma once

#include "systemc/platform/chip_module.h"
#include "systemc/tlm/networks.h"
#include "systemc/tlm/registers.h"
#include "systemc/tlm/sequencer.h"
#include "systemc/tlm/shared_weights.h"

namespace cascore {

/// The chip as a TLM-2.0 model: bit for bit in its results, and cycle for cycle from START to the
/// interrupt. It can stand in any platform whose memory grants DMI.
/// RTL twin: cascore_top.
class TlmChip final : public ChipModule {
 public:
  TlmChip(const sc_core::sc_module_name& name, const Chip& chip, const PassListener& listener = {});
  /// The same control, memory and timing around other circuits.
  TlmChip(const sc_core::sc_module_name& name, const Chip& chip, const Circuits& circuits,
          const PassListener& listener);

 private:
  blocks::Registers registers_;
  blocks::StreamPort stream_port_;
  blocks::Sequencer sequencer_;
  blocks::SharedWeights shared_weights_;
  blocks::TrainingNetwork training_network_;
  blocks::ValidationNetwork validation_network_;
  blocks::NeuronAddition neuron_addition_;
};

}  // namespace cascore
