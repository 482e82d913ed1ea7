#include "systemc/tlm/tlm_chip.h"

#include "sw/learn/fixed_arithmetic.h"

namespace cascore {

TlmChip::TlmChip(const sc_core::sc_module_name& name, const Chip& chip,
                 const PassListener& listener)
    : TlmChip(name, chip, circuits_of(FixedArithmetic(formats_of(chip))), listener) {}

TlmChip::TlmChip(const sc_core::sc_module_name& name, const Chip& chip, const Circuits& circuits,
                 const PassListener& listener)
    : ChipModule(name),
      registers_("register_file", chip),
      stream_port_("stream_port", chip),
      sequencer_("sequencer", chip, stream_port_, listener),
      shared_weights_("shared_weights", chip),
      training_network_("training_network", circuits, &stream_port_),
      validation_network_("validation_network", circuits),
      neuron_addition_("neuron_addition", circuits) {
  registers.bind(registers_.host);
  registers_.interrupt.bind(interrupt);
  registers_.orders.bind(sequencer_.orders);
  stream_port_.samples.bind(samples);
  stream_port_.answers.bind(answers);

  sequencer_.status.bind(registers_.status);
  sequencer_.memory.bind(memory);
  sequencer_.shared_weights.bind(shared_weights_.users);
  sequencer_.training_network.bind(training_network_.sequencer);
  sequencer_.validation_network.bind(validation_network_.sequencer);
  sequencer_.neuron_addition.bind(neuron_addition_.sequencer);

  training_network_.weights.bind(shared_weights_.users);
  validation_network_.weights.bind(shared_weights_.users);
  neuron_addition_.weights.bind(shared_weights_.users);
}

}  // namespace cascore
