#include "tb/coverage/cover.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sw/chip/timing.h"
#include "tb/stimulus/job_sizing.h"

namespace cascore {
namespace {

using enum PassKind;

constexpr int index(PassKind kind) { return static_cast<int>(kind); }

/// Every way in which one pass can follow another.
constexpr auto kSuccessions =
    std::to_array<std::pair<PassKind, PassKind>>({{kSolve, kOutputs},
                                                  {kOutputs, kOutputs},
                                                  {kOutputs, kValidate},
                                                  {kOutputs, kResiduals},
                                                  {kOutputs, kReceive},
                                                  {kValidate, kResiduals},
                                                  {kValidate, kReceive},
                                                  {kResiduals, kSeed},
                                                  {kSeed, kCandidates},
                                                  {kCandidates, kInstall},
                                                  {kCandidates, kCandidates},
                                                  {kInstall, kOutputs},
                                                  {kRecall, kRecall},
                                                  {kRecall, kOutputs},
                                                  {kRecall, kAnswer},
                                                  {kReceive, kRecall},
                                                  {kReceive, kAnswer},
                                                  {kAnswer, kReceive}});

void report_shape(const ChipJob& job, Cover& cover) {
  const Parameters& parameters = job.job.parameters;
  const Shape& shape = parameters.shape;
  const Chip& chip = job.chip;
  cover.note("shape: one training row", shape.train_rows == 1);
  cover.note("shape: more outputs than lanes", shape.outputs > chip.lanes);
  cover.note("shape: outputs fill the lanes exactly", shape.outputs == chip.lanes);
  cover.note("limit: inputs", shape.inputs == chip.max_inputs);
  cover.note("limit: outputs", shape.outputs == chip.max_outputs);
  cover.note("limit: rows", shape.rows() == chip.max_rows);
  cover.note("limit: a million rows", shape.rows() >= 1'000'000);
  cover.note("memory: a layout with gaps", job.own_layout.has_value());
  cover.note("memory: latency of 1", job.latency == 1);
  cover.note("memory: latency over 256", job.latency > 256);
  cover.note("memory: a limit on open bursts", job.memory().is_limited());
}

}  // namespace

Cover& Cover::operator+=(const Cover& other) {
  for (const auto& [point, count] : other.hits) hits[point] += count;
  return *this;
}

std::vector<std::string> Cover::missed() const {
  std::vector<std::string> points;
  for (const auto& [point, count] : hits) {
    if (count == 0) points.push_back(point);
  }
  return points;
}

void PortCover::watch(Core& core) {
  const Pins& pins = core.pins();
  if (pins.rst_ni == 0) {
    reset_in_burst_ |= in_burst_;
    writes_ahead_ = open_reads_ = 0;
    return;
  }
  const AxiChannels now = axi_channels(pins);
  for (int channel = 0; channel < kAxiChannels; ++channel) waited_[channel] |= now[channel].waits();
  watch_burst(now[kMemoryAr]);
  watch_burst(now[kMemoryAw]);
  if (now[kMemoryAr].taken()) ++open_reads_;
  if (now[kMemoryR].taken() && pins.mem_rlast_i != 0) --open_reads_;
  most_open_reads_ = std::max(most_open_reads_, open_reads_);
  if (now[kMemoryAw].taken()) ++writes_ahead_;
  if (now[kMemoryW].taken() && pins.mem_wlast_o != 0) --writes_ahead_;
  address_first_ |= now[kMemoryAw].taken() && !now[kMemoryW].taken() && writes_ahead_ > 0;
  data_first_ |= writes_ahead_ < 0;
  no_strobes_ |= now[kMemoryW].taken() && pins.mem_wstrb_o.get() == 0;
  read_error_ |= now[kMemoryR].taken() && pins.mem_rresp_i != 0;
  write_error_ |= now[kMemoryB].taken() && pins.mem_bresp_i != 0;
  in_burst_ = now[kMemoryW].valid && pins.mem_wlast_o == 0;

  register_address_first_ |= now[kRegisterAw].valid && !now[kRegisterW].valid;
  register_data_first_ |= now[kRegisterW].valid && !now[kRegisterAw].valid;
  write_behind_response_ |= now[kRegisterAw].valid && now[kRegisterB].waits();
  // The port takes the write first, so the read is only offered.
  read_beside_write_ |= now[kRegisterAr].valid && now[kRegisterAw].taken();
  some_strobes_ |= now[kRegisterW].taken() && pins.reg_wstrb_i != 0xf;
}

void PortCover::watch_burst(const AxiChannel& address) {
  if (!address.taken()) return;
  const AxiBurst burst(address);
  single_beat_ |= burst.beats == 1;
  longest_burst_ |= burst.beats == 256;
  ends_at_boundary_ |= burst.end % kAxiBoundary == 0;
}

void PortCover::report(Cover& cover) const {
  for (int channel = 0; channel < kAxiChannels; ++channel) {
    // The core is always ready for a write response.
    if (channel == kMemoryB) continue;
    cover.note(fmt::format("stall: {}", kAxiChannelNames[channel]), waited_[channel]);
  }
  cover.note("memory: a burst of one beat", single_beat_);
  cover.note("memory: a burst of 256 beats", longest_burst_);
  cover.note("memory: a burst ends at a 4 KB boundary", ends_at_boundary_);
  cover.note("memory: over 256 reads open", most_open_reads_ > 256);
  cover.note("memory: all reads open that can be", most_open_reads_ == kMostOpenBursts);
  cover.note("memory: address taken before data", address_first_);
  cover.note("memory: all data taken before the address", data_first_);
  cover.note("memory: a beat without strobes", no_strobes_);
  cover.note("memory: error on a read", read_error_);
  cover.note("memory: error on a write", write_error_);
  cover.note("memory: reset in mid-burst", reset_in_burst_);
  cover.note("registers: address before data", register_address_first_);
  cover.note("registers: data before address", register_data_first_);
  cover.note("registers: a write behind a stalled response", write_behind_response_);
  cover.note("registers: a read beside a write", read_beside_write_);
  cover.note("registers: a write without all strobes", some_strobes_);
}

void PassCover::record(const PassRecord& record) {
  const PassKind kind = record.pass.kind;
  if (std::exchange(begun_, true)) followed_[index(previous_)][index(kind)] = true;
  previous_ = kind;
  saturated_[index(kind)] |= record.result.saturations > 0;
  if (kind == kInstall || kind == kRecall || kind == kAnswer) passes_.push_back(record.pass);
}

void PassCover::report(const ChipJob& job, const Outcome& outcome, Cover& cover) const {
  report_shape(job, cover);
  report_sequence(cover);
  report_sources(job, cover);
  for (const Stop stop : {Stop::kScoreThreshold, Stop::kTargetError, Stop::kValidation,
                          Stop::kMaxHidden, Stop::kPaused, Stop::kStreamEnd}) {
    cover.note(fmt::format("stop: {}", name(stop)), outcome.stop == stop);
  }

  const Parameters& parameters = job.job.parameters;
  const Chip& chip = job.chip;
  const auto note = [&](const char* point, PassKind kind, auto holds) {
    cover.note(point, std::ranges::any_of(passes_, [&](const Pass& pass) {
                 return pass.kind == kind && holds(pass);
               }));
  };
  note("cbp: a winner beyond the first group of lanes", kInstall,
       [&](const Pass& pass) { return !parameters.correlate && pass.neuron.index >= chip.lanes; });
  note("cc: a winner beyond the first group of lanes", kInstall,
       [&](const Pass& pass) { return parameters.correlate && pass.neuron.index >= chip.lanes; });
  note("growth: a neuron joins a layer", kInstall,
       [](const Pass& pass) { return pass.fan_in < pass.units; });
  note("growth: goes on after resuming", kInstall,
       [&](const Pass& /*pass*/) { return parameters.resume.hidden > 0; });
  cover.note("limit: sweeps", followed_[index(kSolve)][index(kOutputs)] &&
                                  parameters.sweeps == register_max(chip, Reg::kSweeps));
  cover.note("limit: windows",
             parameters.max_hidden == 0 &&
                 outcome.epochs > parameters.window * register_max(chip, Reg::kOutputWindows));
  note("limit: epochs in a window", kInstall,
       [&](const Pass& /*pass*/) { return parameters.window == register_max(chip, Reg::kWindow); });
  note("limit: pool", kInstall,
       [&](const Pass& /*pass*/) { return parameters.pool == chip.max_pool; });
  note("limit: neurons", kInstall,
       [&](const Pass& pass) { return pass.hidden + 1 == chip.max_neurons; });
  note("limit: units", kInstall,
       [&](const Pass& pass) { return pass.units + 1 == chip.max_units(); });
  note("stream: a sample without targets", kAnswer, [](const Pass& pass) { return !pass.learns; });
  note("stream: a second sample is learned", kAnswer,
       [](const Pass& pass) { return pass.learns && !pass.fresh; });
  note("stream: more outputs than lanes", kAnswer,
       [&](const Pass& /*pass*/) { return parameters.shape.outputs > chip.lanes; });
  note("stream: on a best net that is not the last", kAnswer,
       [&](const Pass& pass) { return outcome.stop == Stop::kValidation && pass.hidden > 0; });
}

void PassCover::report_sequence(Cover& cover) const {
  for (const auto& [from, to] : kSuccessions) {
    cover.note(fmt::format("sequence: {} then {}", name(from), name(to)),
               followed_[index(from)][index(to)]);
  }
  for (const PassKind kind :
       {kSolve, kOutputs, kValidate, kResiduals, kCandidates, kInstall, kRecall, kAnswer}) {
    cover.note(fmt::format("saturation: {}", name(kind)), saturated_[index(kind)]);
  }
}

void PassCover::report_sources(const ChipJob& job, Cover& cover) const {
  const Pool pool = job.job.pool();
  const SourcePool& sources = pool.parameters().sources;
  const auto note = [&](const char* point, PassKind kind, auto holds) {
    cover.note(point, std::ranges::any_of(passes_, [&](const Pass& pass) {
                 return pass.kind == kind && pass.neuron.source != 0 &&
                        holds(pass, pool.program(pass.neuron.source));
               }));
  };
  using Program = const SourceProgram&;
  note("kbcc: a source with several outputs wins", kInstall,
       [](const Pass& /*pass*/, Program source) { return source.outputs > 1; });
  note("kbcc: a nested source wins", kInstall, [&](const Pass& pass, Program /*source*/) {
    return nesting(job.job.sources[pass.neuron.source - 1].source->network) > 0;
  });
  note("kbcc: a later source wins", kInstall,
       [](const Pass& pass, Program /*source*/) { return pass.neuron.source > 1; });
  note("kbcc: a copy beyond the first group of lanes wins", kInstall,
       [&](const Pass& pass, Program /*source*/) {
         return (pass.neuron.index - pool.parameters().pool) % sources.copies >= job.chip.lanes;
       });
  note("kbcc: a source reaches the limit on units", kInstall,
       [&](const Pass& pass, Program source) {
         return sources.unit_limit > 0 && pass.units + source.outputs >= sources.unit_limit;
       });
  note("kbcc: a source is recalled to resume", kRecall,
       [](const Pass& pass, Program /*source*/) { return !pass.streaming; });
  note("kbcc: a source is recalled for a sample", kRecall,
       [](const Pass& pass, Program /*source*/) { return pass.streaming; });

  const bool trained = sources.count > 0 && followed_[index(kCandidates)][index(kInstall)];
  cover.note("limit: sources", trained && sources.count == Chip::max_sources());
  cover.note("limit: copies", trained && sources.copies == job.chip.max_pool - 1);
  note("kbcc: a source with over 64 outputs is recalled", kRecall,
       [](const Pass& /*pass*/, Program source) { return source.outputs > 64; });
  cover.note("limit: lane depth", trained && lane_entries(pool) == job.chip.lane_depth);
  cover.note("limit: units of a source",
             trained && pool.program(1).slots == (1 << Chip::slot_bits()) - 1);
}

}  // namespace cascore
