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
/// After a sum of the backward list: it settles, meets its slope, and settles again.
constexpr int kSlopeCycles = 2 * kStages + kSingleCycles;

Step writing_rows(StepKind kind, std::int64_t cycles, const Window& words) {
  return {.kind = kind, .cycles = cycles, .row_words = words};
}

/// What `waits` gives for each span of a transfer, if each is started by itself.
template <typename Waits>
std::int64_t span_by_span(const MemoryTiming& memory, const Transfer& spans, Waits waits) {
  std::int64_t total = 0;
  for (std::int64_t span = 0; memory.is_limited() && span < spans.count; ++span) {
    total += (memory.*waits)(
        {.address = spans.address + span * spans.stride, .length = spans.length}, {});
  }
  return total;
}

}  // namespace

StepCosts::StepCosts(const Pool& pool, const Layout& layout, const MemoryTiming& memory)
    : pool_(pool),
      shape_(pool.parameters().shape),
      layout_(layout),
      sources_(describe_sources(pool)),
      memory_(memory),
      latency_(memory.latency) {}

Transfer StepCosts::entries(const Window& window) const {
  return {layout_.entry(window.row, window.column), layout_.table_stride,
          Layout::kEntryWords * window.columns, window.rows};
}

Transfer StepCosts::in_rows(int first_row, int rows, int word, int words) const {
  return {layout_.row(first_row) + word, layout_.row_stride, words, rows};
}

Step StepCosts::read(StepKind kind, const Transfer& transfer) const {
  return {kind, kStepCycles + memory_.read_cycles(transfer)};
}

std::int64_t StepCosts::write_cycles(int words) const {
  return kFetchCycles + words + latency_ + kIdleCycles;
}

Step StepCosts::load(const Window& window) const { return read(StepKind::kLoad, entries(window)); }

Step StepCosts::load_wiring(int source, int weights) const {
  return read(StepKind::kLoad, {layout_.sources_base + sources_[source - 1].wiring,
                                Layout::kEntryWords, Layout::kEntryWords, weights});
}

Step StepCosts::store(StepKind kind, const Window& window) const {
  const Transfer written = entries(window);
  return {kind, kStepCycles + kStages + memory_.write_cycles(written) + kIdleCycles, window};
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
  const Transfer sweep = entries(gram);
  const std::int64_t waits = memory_.read_waits(
      sweep, [&](std::int64_t word) { return word + word / sweep.length * kDivideCycles; });
  return {StepKind::kSolve, kStepCycles + sweeps * (kFetchCycles + latency_ + sweep.words() +
                                                    gram.rows * kDivideCycles + waits)};
}

Step StepCosts::forward(StepKind kind, int first_row, int rows, int units, int lanes) const {
  const int outputs = shape_.outputs;
  const std::int64_t period = std::max(outputs, lanes) + units;
  const Transfer read = in_rows(first_row, rows, outputs, outputs + units);
  const std::int64_t waits = memory_.read_waits(read, [&](std::int64_t word) {
    const std::int64_t place = word % read.length;
    return word / read.length * period + place + (place < outputs ? 0 : period - read.length);
  });
  return {kind, kStepCycles + kFetchCycles + latency_ + (rows + 1) * period + kStages + waits};
}

Step StepCosts::candidates(int fan_in, bool scored) const {
  const std::int64_t rows = shape_.train_rows;
  const int period = (scored ? 3 : 2) * shape_.outputs + fan_in + kTurnCycles;
  const Transfer read = in_rows(0, shape_.train_rows, 0, 2 * shape_.outputs + fan_in);
  const std::int64_t waits = memory_.read_waits(read, [&](std::int64_t word) {
    const std::int64_t place = word % read.length;
    const std::int64_t scores = scored ? std::min<std::int64_t>(place / 2, shape_.outputs) : 0;
    return word / read.length * period + place + scores;
  });
  return {StepKind::kCandidates,
          kStepCycles + kFetchCycles + latency_ + (rows + 2) * period + kStages + waits};
}

Step StepCosts::write_back(StepKind kind, int rows, int units, int word, int lanes) const {
  const Transfer read = in_rows(0, rows, shape_.outputs, shape_.outputs + units);
  const std::int64_t waits =
      span_by_span(memory_, read, &MemoryTiming::read_waits) +
      span_by_span(memory_, in_rows(0, rows, word, lanes), &MemoryTiming::write_waits);
  return writing_rows(kind,
                      kStepCycles + (rows + 1) * (kFetchCycles + read.length) +
                          rows * (latency_ + kStages + write_cycles(lanes)) + waits,
                      {0, word, rows, lanes});
}

Step StepCosts::read_log(int column) const {
  return read(StepKind::kReadLog, entries({-1, column, 1, 1}));
}

Step StepCosts::describe(int source) const {
  return read(StepKind::kDescribe,
              {.address = layout_.sources_base + SourceDescription::kWords * (source - 1),
               .length = SourceDescription::kWords});
}

/// Reads a row, sums each input of the source, and runs its forward list.
std::int64_t StepCosts::source_forward_cycles(const Cohort& cohort) const {
  return kFetchCycles + latency_ + 2 * shape_.outputs + cohort.fan_in + cohort.incoming() +
         kFetchCycles + latency_ + sources_[cohort.source - 1].forward_words +
         std::ssize(pool_.program(cohort.source).forward) * kStages;
}

/// Between the two lists: the covariances of each output, what flows back into it, and its score.
std::int64_t StepCosts::link_cycles(const Cohort& cohort) const {
  return cohort.outputs * (shape_.outputs + 2 * kSingleCycles) + kStages;
}

/// What the limit on open bursts adds to reading each row, and the lists after it.
std::int64_t StepCosts::source_waits(const Cohort& cohort, int rows, bool trains) const {
  if (!memory_.is_limited()) return 0;
  std::vector<std::int64_t> cycles;
  std::int64_t cycle = 0;
  const auto add = [&](const std::vector<Dot>& dots, int rest) {
    for (const Dot& dot : dots) {
      for (auto left = SourceDescription::kDotHeaderWords + dot.weights.size(); left > 0; --left)
        cycles.push_back(cycle++);
      cycle += rest;
    }
  };
  add(pool_.program(cohort.source).forward, kStages);
  cycle += link_cycles(cohort);
  if (trains) add(pool_.program(cohort.source).backward, kSlopeCycles);

  const Transfer lists{.address = layout_.sources_base + sources_[cohort.source - 1].program,
                       .length = std::ssize(cycles)};
  return span_by_span(memory_, in_rows(0, rows, 0, 2 * shape_.outputs + cohort.fan_in),
                      &MemoryTiming::read_waits) +
         rows * memory_.read_waits(lists, [&](std::int64_t word) { return cycles[word]; });
}

Step StepCosts::train_source(const Cohort& cohort) const {
  const SourceDescription& source = sources_[cohort.source - 1];
  const std::int64_t links = link_cycles(cohort);
  const std::int64_t backward = source.program_words - source.forward_words +
                                std::ssize(pool_.program(cohort.source).backward) * kSlopeCycles;
  const std::int64_t gradient = cohort.inputs * (kSingleCycles + cohort.fan_in);
  const std::int64_t rows = shape_.train_rows;
  return {StepKind::kSource,
          kStepCycles + rows * (source_forward_cycles(cohort) + links + backward + gradient) +
              kStages + source_waits(cohort, shape_.train_rows, true)};
}

Step StepCosts::run_source(const Cohort& cohort, int rows, int word) const {
  const std::int64_t writes = cohort.outputs * (kSingleCycles + kStages + write_cycles(1));
  return writing_rows(StepKind::kRunSource,
                      kStepCycles + rows * (source_forward_cycles(cohort) + writes) + kStages +
                          source_waits(cohort, rows, false),
                      {0, word, rows, cohort.outputs});
}

Step StepCosts::receive(bool ended) const {
  constexpr int kHeaderCycles = 1;
  if (ended) return {StepKind::kReceive, kStepCycles + kHeaderCycles};
  const int words = shape_.outputs + shape_.first_units();
  const int targets = RowMap{shape_.outputs}.targets();
  // Each word is taken, and then written as a burst of its own.
  return writing_rows(StepKind::kReceive,
                      kStepCycles + kHeaderCycles + words * (1 + write_cycles(1)),
                      {0, targets, 1, words});
}

Step StepCosts::send(const LaneGroup& group) {
  return {.kind = StepKind::kSend, .cycles = kStepCycles + group.size, .group = group};
}

}  // namespace cascore
