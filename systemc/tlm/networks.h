#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <optional>
#include <systemc>

#include "systemc/tlm/circuits.h"
#include "systemc/tlm/messages.h"

namespace cascore::blocks {

/// A block that carries out passes on the chip's circuits. It works on the rows
/// over DMI, gets its weights from the shared weights, and reports the cycles that the RTL takes.
class PassBlock : public sc_core::sc_module, private cascore::SharedWeights {
 public:
  tlm_utils::simple_target_socket<PassBlock> sequencer{"sequencer"};
  tlm_utils::simple_initiator_socket<PassBlock> weights{"weights"};

  PassBlock(const sc_core::sc_module_name& name, Circuits circuits, SampleStream* stream = nullptr);

 protected:
  virtual void carry_out(PassCall& call);
  void store(const Window& window, const Weights& stored) override;
  [[nodiscard]] const Program& program() const { return run_->program; }

 private:
  void serve(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void load(const Window& window, Weights& loaded) override;

  Circuits circuits_;
  SampleStream* stream_;
  std::optional<Run> run_;
  PassFunction run_pass_;
};

/// Solves for the output weights, descends on the outputs and on the candidates, and learns from
/// the stream.
/// RTL twin: cascore_training_network.
class TrainingNetwork final : public PassBlock {
 public:
  using PassBlock::PassBlock;
};

/// Scores the shared weights on the validation rows. It cannot change them.
/// RTL twin: cascore_validation_network.
class ValidationNetwork final : public PassBlock {
 public:
  using PassBlock::PassBlock;

 private:
  void store(const Window& window, const Weights& stored) override;
};

/// Seeds the pool, installs its winner and logs it, and recalls frozen neurons.
/// RTL twin: cascore_neuron_addition.
class NeuronAddition final : public PassBlock {
 public:
  using PassBlock::PassBlock;

 private:
  void carry_out(PassCall& call) override;
};

}  // namespace cascore::blocks
