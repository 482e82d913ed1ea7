#include "systemc/tlm/networks.h"

#include "systemc/platform/chip_module.h"

namespace cascore::blocks {

PassBlock::PassBlock(const sc_core::sc_module_name& name, Circuits circuits, SampleStream* stream)
    : sc_module(name), circuits_(std::move(circuits)), stream_(stream) {
  sequencer.register_b_transport(this, &PassBlock::serve);
}

void PassBlock::serve(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (auto* call = received<PassCall>(payload)) {
    carry_out(*call);
    delay += clock_cycles(run_->timing.cycles(call->pass, call->result));
  } else if (const auto* run = received<Run>(payload)) {
    run_.emplace(*run);
    run_pass_ = circuits_(run->pool, run->rows.blocks(), *this, stream_);
  }
}

void PassBlock::carry_out(PassCall& call) {
  call.result = run_pass_(call.pass);
  run_->rows.write_back(call.pass, call.result);
}

void PassBlock::load(const Window& window, Weights& loaded) {
  send(weights, LoadWeights{window, loaded});
}

void PassBlock::store(const Window& window, const Weights& stored) {
  send(weights, StoreWeights{window, stored});
}

void ValidationNetwork::store(const Window& /*window*/, const Weights& /*stored*/) {
  SC_REPORT_ERROR(name(), "the validation network has no path to the weights");
}

void NeuronAddition::carry_out(PassCall& call) {
  PassBlock::carry_out(call);
  if (call.recruit == nullptr) return;
  const int column = TableMap(program().parameters).frozen_column(call.pass.hidden);
  send(weights, StoreLog{column, *call.recruit});
}

}  // namespace cascore::blocks
