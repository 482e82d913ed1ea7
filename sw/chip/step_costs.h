#pragma once

#include <cstdint>
#include <vector>

#include "sw/chip/layout.h"
#include "sw/chip/memory_timing.h"
#include "sw/chip/source_image.h"
#include "sw/learn/pool.h"

namespace cascore {

/// The outputs, candidates or columns of the normal equations that the lanes work on together.
struct LaneGroup {
  int first = 0;  ///< Candidates are counted within their cohort.
  int size = 0;
  Cohort cohort{};

  [[nodiscard]] Window of(const Window& whole) const {
    return {whole.row, whole.column + first, whole.rows, size};
  }
};

/// One step of a pass, as cascore_dispatcher issues it.
struct Step {
  StepKind kind = StepKind::kLoad;
  std::int64_t cycles = 0;
  Window entries{};    ///< What it writes of the weight table.
  Window row_words{};  ///< What it writes of the rows, with a column for each word.
  LaneGroup group{};   ///< Whose sums, scores or outputs it takes from the lanes.
};

/// What each engine takes for one step, read off its state machine. docs/timing.md has the same
/// formulas.
class StepCosts {
 public:
  StepCosts(const Pool& pool, const Layout& layout, const MemoryTiming& memory);

  // The load engine, the store engine and the solver.
  [[nodiscard]] Step load(const Window& window) const;
  [[nodiscard]] Step load_wiring(int source, int weights) const;
  [[nodiscard]] Step store(StepKind kind, const Window& window) const;
  [[nodiscard]] Step store(StepKind kind, const Window& whole, const LaneGroup& group) const;
  [[nodiscard]] static Step report(StepKind kind, const LaneGroup& group);
  [[nodiscard]] Step solve(const Window& gram) const;

  // The rows engine. `lanes` matters to forward() only where more lanes than outputs take a word.
  [[nodiscard]] Step forward(StepKind kind, int first_row, int rows, int units,
                             int lanes = 0) const;
  [[nodiscard]] Step candidates(int fan_in, bool scored) const;
  [[nodiscard]] Step write_back(StepKind kind, int rows, int units, int word, int lanes) const;

  // The source engine, and the reader of descriptions.
  [[nodiscard]] Step read_log(int column) const;
  [[nodiscard]] Step describe(int source) const;
  [[nodiscard]] Step train_source(const Cohort& cohort) const;
  [[nodiscard]] Step run_source(const Cohort& cohort, int rows, int word) const;

  // The stream port.
  [[nodiscard]] Step receive(bool ended) const;
  [[nodiscard]] static Step send(const LaneGroup& group);

 private:
  [[nodiscard]] Transfer entries(const Window& window) const;
  [[nodiscard]] Transfer in_rows(int first_row, int rows, int word, int words) const;
  [[nodiscard]] Step read(StepKind kind, const Transfer& transfer) const;
  [[nodiscard]] std::int64_t write_cycles(int words) const;
  [[nodiscard]] std::int64_t source_forward_cycles(const Cohort& cohort) const;
  [[nodiscard]] std::int64_t source_waits(const Cohort& cohort, int rows, bool trains) const;
  [[nodiscard]] std::int64_t link_cycles(const Cohort& cohort) const;

  const Pool& pool_;
  Shape shape_;
  Layout layout_;
  std::vector<SourceDescription> sources_;
  MemoryTiming memory_;
  std::int64_t latency_;
};

}  // namespace cascore
