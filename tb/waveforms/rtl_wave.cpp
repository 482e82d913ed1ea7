#include "tb/waveforms/rtl_wave.h"

#include <array>

namespace cascore {
namespace {

using enum Trace::Style;

constexpr auto kLayout = std::to_array<Trace>({
    {kHeading, "Sequencer"},
    {kBit, "cascore_top.clk_i"},
    {kEnum, "u_sequencer.kind_q"},
    {kEnum, "u_dispatcher.step_q"},
    {kUnsigned, "u_sequencer.epochs_o"},
    {kMean, "u_sequencer.train_error_o"},
    {kBit, "u_progress_monitor.over_o"},
    {kHeading, "Neuron addition"},
    {kUnsigned, "u_neuron_addition.hidden_o"},
    {kBit, "u_neuron_addition.score_valid_i"},
    {kUnsigned, "u_neuron_addition.winner_o"},
    {kUnsigned, "u_validation_monitor.best_hidden_o"},
    {kHeading, "Lane 0"},
    {kPlot, "g_lane[0].u_training_network.output_o"},
    {kPlot, "g_lane[0].u_training_network.delta_o"},
    {kSigned, "g_lane[0].u_training_network.weight"},
    {kPlot, "g_lane[0].u_training_network.sum_o"},
    {kHeading, "Memory"},
    {kBit, "cascore_top.mem_arvalid_o"},
    {kHex, "cascore_top.mem_araddr_o"},
    {kBit, "cascore_top.mem_rvalid_i"},
    {kBit, "cascore_top.mem_rready_o"},
    {kHex, "cascore_top.mem_rdata_i"},
    {kSigned, "u_memory_port.read_word_o"},
    {kBit, "cascore_top.mem_wvalid_o"},
    {kHex, "cascore_top.mem_wdata_o"},
    {kHex, "cascore_top.mem_wstrb_o"},
    {kSigned, "u_memory_port.write_word_i"},
    {kHeading, "Observation port"},
    {kBit, "cascore_top.observe_sum_valid_o"},
    {kSigned, "cascore_top.observe_sum_o"},
    {kBit, "cascore_top.interrupt_o"},
});

}  // namespace

void RtlWave::before_edge(Core& core, std::int64_t cycle) {
  if (!window_.holds(cycle)) return;
  if (!opened_) core.open_trace(file_.fst());
  opened_ = true;
  core.trace(cycle * kCycleNanoseconds + kCycleNanoseconds / 2);
}

void RtlWave::after_edge(Core& core, std::int64_t cycle) {
  if (!window_.holds(cycle)) return;
  core.trace((cycle + 1) * kCycleNanoseconds);
  if (ending_) window_.end = cycle + 1;
  if (cycle + 1 == window_.end) core.close_trace();
}

bool RtlWave::finish() {
  if (opened_) file_.finish(kLayout);
  return opened_;
}

}  // namespace cascore
