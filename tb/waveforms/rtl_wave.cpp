#include "tb/waveforms/rtl_wave.h"

#include <array>
#include <vector>

namespace cascore {
namespace {

using enum Trace::Style;

constexpr auto kPool = std::to_array<Trace>({
    {kHeading, "Sequencer"},
    {kBit, "cascore_top.clk_i"},
    {kEnum, "u_pool.kind_q"},
    {kEnum, "u_dispatcher.step_q"},
    {kUnsigned, "u_pool.epochs_o"},
    {kMean, "u_pool.train_error_o"},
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
});

constexpr auto kWholeNet = std::to_array<Trace>({
    {kHeading, "Sequencer"},
    {kBit, "cascore_top.clk_i"},
    {kEnum, "u_descent.kind_o"},
    {kEnum, "u_descent.phase_q"},
    {kUnsigned, "u_descent.epochs_o"},
    {kUnsigned, "u_descent.hidden_q"},
    {kMean, "u_descent.train_error_o"},
    {kMean, "u_descent.validation_loss"},
    {kHeading, "Sweep"},
    {kEnum, "u_engine.state_q"},
    {kBit, "u_engine.turn_o"},
    {kUnsigned, "u_engine.op_o.group"},
    {kUnsigned, "u_engine.op_o.block"},
    {kBit, "u_resident_net.rows_o.validates"},
    {kHeading, "Lane 0"},
    {kPlot, "g_lane[0].u_training_network.output_o"},
    {kPlot, "g_lane[0].u_weights.g_whole_net.gain"},
    {kSigned, "g_lane[0].u_training_network.weight"},
    {kPlot, "u_training_errors.error_q"},
    {kHeading, "Stream"},
    {kBit, "cascore_top.sample_tvalid_i"},
    {kBit, "cascore_top.sample_tready_o"},
    {kBit, "cascore_top.answer_tvalid_o"},
    {kSigned, "cascore_top.answer_tdata_o"},
});

constexpr auto kPorts = std::to_array<Trace>({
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
  if (!opened_) return false;
  std::vector<Trace> layout;
  if (shows_whole_net_) {
    layout.append_range(kWholeNet);
  } else {
    layout.append_range(kPool);
  }
  layout.append_range(kPorts);
  file_.finish(layout);
  return true;
}

}  // namespace cascore
