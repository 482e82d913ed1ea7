#include "sw/chip/step_costs.h"

#include <algorithm>

namespace cascore {
namespace {

/// Around every step: two cycles to describe it, one to start its engine, one to say it is done.
constexpr int kStepCycles = 4;
/// The lanes' pipeline, and the store engine's.
constexpr int kStages = 5;
/// A state that starts a transfer.
constexpr int kFetchCycles = 1;
/// An engine sees the memory port idle a cycle after the last write is answered.
constexpr int kIdleCycles = 1;
/// A candidate's activation is not ready for two cycles; its delta is computed in the second.
constexpr int kTurnCycles = 2;
/// After a row of the normal equations: the last product, a shift for each bit, the write.
constexpr int kDivideCycles = 2 + Chip::mean_bits() + 1;
/// One operation of the source engine: a slot to the delta, a score, or a slope.
constexpr int kSingleCycles = 1;
/// The stream port holds each word for a cycle, so that no path runs from port to port.
constexpr int kReceiveWordCycles = 2;

}  // namespace

StepCosts::StepCosts(const Pool& pool, const Layout& layout, int latency)
    : pool_(pool),
      shape_(pool.parameters().shape),
      layout_(layout),
      sources_(describe_sources(pool)),
      latency_(latency) {}

Traffic StepCosts::entries(const Window& window) const {
  return {layout_.entry(window.row, window.column),
          Layout::kEntryWords * window.rows * window.columns};
}

Step StepCosts::read(StepKind kind, const Traffic& traffic) const {
  return {kind, kStepCycles + latency_ + traffic.words, traffic};
}

Step StepCosts::writing_rows(StepKind kind, std::int64_t cycles, const Traffic& read,
                             const Window& words) const {
  const Traffic written{layout_.row(words.row) + words.column,
                        std::int64_t{words.rows} * words.columns};
  return {.kind = kind, .cycles = cycles, .read = read, .written = written, .row_words = words};
}

std::int64_t StepCosts::write_cycles(int words) const {
  return kFetchCycles + words + latency_ + kIdleCycles;
}

Step StepCosts::load(const Window& window) const { return read(StepKind::kLoad, entries(window)); }

Step StepCosts::load_wiring(int source, int weights) const {
  return read(StepKind::kLoad,
              {layout_.sources_base + sources_[source - 1].wiring, Layout::kEntryWords * weights});
}

Step StepCosts::store(StepKind kind, const Window& window) const {
  const Traffic written = entries(window);
  return {
      kind, kStepCycles + kStages + written.words + latency_ + kIdleCycles, {}, written, window};
}

Step StepCosts::store(StepKind kind, const Window& whole, const LaneGroup& group) const {
  Step step = store(kind, group.of(whole));
  step.group = group;
  return step;
}

Step StepCosts::report(StepKind kind, const LaneGroup& group) {
  // A mean leaves the store engine's pipeline two stages early.
  return {.kind = kind,
          .cycles = kStepCycles + group.size + (kStages - 2) + kIdleCycles,
          .group = group};
}

Step StepCosts::solve(const Window& gram) const {
  const int sweeps = pool_.parameters().sweeps;
  const Traffic sweep = entries(gram);
  return {
      StepKind::kSolve,
      kStepCycles + sweeps * (kFetchCycles + latency_ + sweep.words + gram.rows * kDivideCycles),
      {sweep.address, sweeps * sweep.words}};
}

Step StepCosts::forward(StepKind kind, int first_row, int rows, int units, int lanes) const {
  const std::int64_t period = std::max(shape_.outputs, lanes) + units;
  return {kind,
          kStepCycles + kFetchCycles + latency_ + (rows + 1) * period + kStages,
          {layout_.row(first_row) + shape_.outputs, std::int64_t{rows} * (shape_.outputs + units)}};
}

Step StepCosts::candidates(int fan_in, bool scored) const {
  const std::int64_t rows = shape_.train_rows;
  const int period = (scored ? 3 : 2) * shape_.outputs + fan_in + kTurnCycles;
  return {StepKind::kCandidates,
          kStepCycles + kFetchCycles + latency_ + (rows + 2) * period + kStages,
          {layout_.row(0), rows * (2 * shape_.outputs + fan_in)}};
}

Step StepCosts::write_back(StepKind kind, int rows, int units, int word, int lanes) const {
  const std::int64_t words = shape_.outputs + units;
  return writing_rows(kind,
                      kStepCycles + (rows + 1) * (kFetchCycles + words) +
                          rows * (latency_ + kStages + write_cycles(lanes)),
                      {layout_.row(0) + shape_.outputs, rows * words}, {0, word, rows, lanes});
}

Step StepCosts::read_log(int column) const {
  return read(StepKind::kReadLog, entries({-1, column, 1, 1}));
}

Step StepCosts::describe(int source) const {
  return read(StepKind::kDescribe, {layout_.sources_base + SourceDescription::kWords * (source - 1),
                                    SourceDescription::kWords});
}

/// Reads a row, sums each input of the source, and runs its forward list.
std::int64_t StepCosts::source_forward_cycles(const Cohort& cohort) const {
  return kFetchCycles + latency_ + 2 * shape_.outputs + cohort.fan_in + cohort.incoming() +
         kFetchCycles + latency_ + sources_[cohort.source - 1].forward_words +
         std::ssize(pool_.program(cohort.source).forward) * kStages;
}

Step StepCosts::train_source(const Cohort& cohort) const {
  const SourceDescription& source = sources_[cohort.source - 1];
  const std::int64_t links = cohort.outputs * (shape_.outputs + 2 * kSingleCycles) + kStages;
  const std::int64_t backward =
      source.program_words - source.forward_words +
      std::ssize(pool_.program(cohort.source).backward) * (2 * kStages + kSingleCycles);
  const std::int64_t gradient = cohort.inputs * (kSingleCycles + cohort.fan_in);
  const std::int64_t rows = shape_.train_rows;
  return {
      StepKind::kSource,
      kStepCycles + rows * (source_forward_cycles(cohort) + links + backward + gradient) + kStages,
      {layout_.row(0), rows * (2 * shape_.outputs + cohort.fan_in + source.program_words)}};
}

Step StepCosts::run_source(const Cohort& cohort, int rows, int word) const {
  const std::int64_t writes = cohort.outputs * (kSingleCycles + kStages + write_cycles(1));
  const std::int64_t words =
      2 * shape_.outputs + cohort.fan_in + sources_[cohort.source - 1].forward_words;
  return writing_rows(StepKind::kRunSource,
                      kStepCycles + rows * (source_forward_cycles(cohort) + writes) + kStages,
                      {layout_.row(0), rows * words}, {0, word, rows, cohort.outputs});
}

Step StepCosts::receive(bool ended) const {
  constexpr int kHeaderCycles = 1;
  if (ended) return {StepKind::kReceive, kStepCycles + kHeaderCycles};
  const int words = shape_.outputs + shape_.first_units();
  return writing_rows(StepKind::kReceive,
                      kStepCycles + kHeaderCycles + write_cycles(kReceiveWordCycles * words), {},
                      {0, RowMap{shape_.outputs}.targets(), 1, words});
}

Step StepCosts::send(const LaneGroup& group) {
  return {.kind = StepKind::kSend, .cycles = kStepCycles + group.size, .group = group};
}

}  // namespace cascore
