#include "systemc/tlm/tlm_chip.h"

#include "sw/learn/fixed_arithmetic.h"
#include "systemc/tlm/memory_port.h"
#include "systemc/tlm/networks.h"
#include "systemc/tlm/neuron_addition.h"
#include "systemc/tlm/registers.h"
#include "systemc/tlm/row_buffer.h"
#include "systemc/tlm/sequencer.h"
#include "systemc/tlm/stream_port.h"

namespace cascore {

struct TlmChip::Blocks {
  Chip chip;
  Circuits circuits;
  Listeners listeners;

  blocks::Registers registers{"register_file", chip};
  blocks::MemoryPort memory_port{"memory_port", chip, listeners};
  blocks::RowBuffer row_buffer{"row_buffer", chip};
  blocks::StreamPort stream_port{"stream_port", chip};
  blocks::SharedWeights shared_weights{"shared_weights", chip};
  blocks::TrainingNetwork training_network{"training_network", chip, circuits};
  blocks::ValidationNetwork validation_network{"validation_network", chip, circuits};
  blocks::NeuronAddition neuron_addition{"neuron_addition", chip, circuits};
  blocks::Sequencer sequencer{"sequencer", chip, listeners, [this](const NetPassRecord& record) {
                                if (!listeners.on_net_pass) return;
                                listeners.on_net_pass(record, shared_weights.array());
                              }};

  Blocks(const Chip& design, Circuits inside, Listeners watching);
};

TlmChip::Blocks::Blocks(const Chip& design, Circuits inside, Listeners watching)
    : chip(design), circuits(std::move(inside)), listeners(std::move(watching)) {
  registers.sequencer.bind(sequencer.target);
  sequencer.registers.bind(registers.target);
  sequencer.memory_port.bind(memory_port.target);
  sequencer.row_buffer.bind(row_buffer.target);
  sequencer.stream_port.bind(stream_port.target);
  sequencer.shared_weights.bind(shared_weights.target);
  sequencer.training_network.bind(training_network.target);
  sequencer.validation_network.bind(validation_network.target);
  sequencer.neuron_addition.bind(neuron_addition.target);

  stream_port.row_buffer.bind(row_buffer.target);
  row_buffer.memory_port.bind(memory_port.target);
  shared_weights.memory_port.bind(memory_port.target);

  training_network.row_buffer.bind(row_buffer.target);
  training_network.shared_weights.bind(shared_weights.target);
  training_network.stream_port.bind(stream_port.target);
  validation_network.row_buffer.bind(row_buffer.target);
  validation_network.shared_weights.bind(shared_weights.target);
  neuron_addition.shared_weights.bind(shared_weights.target);
}

TlmChip::TlmChip(const sc_core::sc_module_name& name, const Chip& chip, const Listeners& listeners)
    : TlmChip(name, chip, circuits_of(FixedArithmetic(formats_of(chip))), listeners) {}

TlmChip::TlmChip(const sc_core::sc_module_name& name, const Chip& chip, const Circuits& circuits,
                 const Listeners& listeners)
    : ChipModule(name), blocks_(std::make_unique<Blocks>(chip, circuits, listeners)) {
  registers.bind(blocks_->registers.host);
  blocks_->registers.interrupt.bind(interrupt);
  blocks_->memory_port.memory.bind(memory);
  blocks_->stream_port.samples.bind(samples);
  blocks_->stream_port.answers.bind(answers);
}

TlmChip::~TlmChip() = default;

}  // namespace cascore
