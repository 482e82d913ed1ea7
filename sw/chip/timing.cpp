#include "sw/chip/timing.h"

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

Step report(std::string_view job, int means) {
  // A mean leaves the store engine's pipeline two stages early.
  return {job, kStepCycles + means + (kStages - 2) + kIdleCycles, {}, {}};
}

Window column_of(const Window& window, int column) {
  return {window.row, window.column + column, window.rows, 1};
}

}  // namespace

Timing::Timing(const Parameters& parameters, const Layout& layout, int lanes, int latency)
    : parameters_(parameters),
      shape_(parameters.shape),
      table_(parameters),
      layout_(layout),
      lanes_(lanes),
      latency_(latency) {}

template <typename Each>
void Timing::for_each_group(const Window& window, Each each) const {
  for (int first = 0; first < window.columns; first += lanes_) {
    each(first, [&, first](const Window& whole) {
      return Window{whole.row, whole.column + first, whole.rows,
                    std::min(lanes_, window.columns - first)};
    });
  }
}

void Timing::for_each_step(const Pass& pass, const Visit& visit) const {
  const Window outputs = table_.outputs(pass.output_buffer, pass.units);
  const Window pool = table_.pool(pass.pool_buffer, pass.fan_in);
  switch (pass.kind) {
    case PassKind::kSolve:
      solve_steps(pass, visit);
      break;
    case PassKind::kOutputs:
      for_each_group(outputs, [&](int /*first*/, auto group) {
        visit(load(group(outputs)));
        visit(forward("outputs", 0, shape_.train_rows, pass.units, 0));
        visit(store("update", group(table_.outputs(pass.next_output_buffer, pass.units))));
      });
      visit(report("error", 1));
      break;
    case PassKind::kValidate:
      for_each_group(outputs, [&](int /*first*/, auto group) {
        visit(load(group(outputs)));
        visit(forward("validate", shape_.train_rows, shape_.validation_rows, pass.units, 0));
      });
      visit(report("error", 1));
      break;
    case PassKind::kResiduals:
      for_each_group(outputs, [&](int first, auto group) {
        visit(load(group(outputs)));
        visit(write_back("residuals", shape_.train_rows, pass.units, RowMap::residuals() + first,
                         group(outputs).columns));
      });
      break;
    case PassKind::kSeed:
      visit(store("random", pool));
      break;
    case PassKind::kCandidates:
      for_each_group(pool, [&](int /*first*/, auto group) {
        visit(load(group(pool)));
        visit(candidates(pass));
        visit(store("update", group(table_.pool(pass.pool_buffer ^ 1, pass.fan_in))));
        if (pass.scored) visit(report("scores", group(pool).columns));
      });
      break;
    case PassKind::kInstall:
      install_steps(pass, visit);
      break;
  }
}

void Timing::solve_steps(const Pass& pass, const Visit& visit) const {
  for_each_group(table_.gram(), [&](int /*first*/, auto group) {
    const Window window = group(table_.gram());
    visit(forward("gram", 0, shape_.train_rows, pass.units, window.columns));
    visit(store("means", window));
  });
  for (int output = 0; output < shape_.outputs; ++output) {
    visit(sweeps());
    visit(store("solution", column_of(table_.outputs(pass.output_buffer, pass.units), output)));
  }
}

void Timing::install_steps(const Pass& pass, const Visit& visit) const {
  const Window frozen = table_.frozen(pass.hidden, pass.fan_in);
  visit(load(column_of(table_.pool(pass.pool_buffer, pass.fan_in), pass.winner)));
  visit(write_back("activate", shape_.rows(), pass.fan_in,
                   RowMap{shape_.outputs}.units() + pass.units, 1));
  visit(store("freeze", frozen));
  visit(store("connect", table_.outgoing(pass.output_buffer, pass.units)));
  visit(store("log", {-Chip::log_rows(), frozen.column, Chip::log_rows(), 1}));
}

Traffic Timing::entries(const Window& window) const {
  return {layout_.entry(window.row, window.column),
          Layout::kEntryWords * window.rows * window.columns};
}

Step Timing::load(const Window& window) const {
  const Traffic read = entries(window);
  return {"load", kStepCycles + latency_ + read.words, read, {}};
}

Step Timing::store(std::string_view job, const Window& window) const {
  const Traffic written = entries(window);
  return {job, kStepCycles + kStages + written.words + latency_ + kIdleCycles, {}, written};
}

/// `lanes` matters only where more lanes than outputs take a word from the row.
Step Timing::forward(std::string_view job, int first_row, int rows, int units, int lanes) const {
  const std::int64_t slot = std::max(shape_.outputs, lanes) + units;
  return {job,
          kStepCycles + kFetchCycles + latency_ + (rows + 1) * slot + kStages,
          {layout_.row(first_row) + shape_.outputs, std::int64_t{rows} * (shape_.outputs + units)},
          {}};
}

Step Timing::candidates(const Pass& pass) const {
  const std::int64_t rows = shape_.train_rows;
  const int slot = (pass.scored ? 3 : 2) * shape_.outputs + pass.fan_in + kTurnCycles;
  return {"candidates",
          kStepCycles + kFetchCycles + latency_ + (rows + 2) * slot + kStages,
          {layout_.row(0), rows * (2 * shape_.outputs + pass.fan_in)},
          {}};
}

Step Timing::write_back(std::string_view job, int rows, int units, int word, int lanes) const {
  const std::int64_t words = shape_.outputs + units;
  const std::int64_t write = kStages + kFetchCycles + lanes + latency_ + kIdleCycles;
  return {job,
          kStepCycles + (rows + 1) * (kFetchCycles + words) + rows * (latency_ + write),
          {layout_.row(0) + shape_.outputs, rows * words},
          {layout_.row(0) + word, std::int64_t{rows} * lanes}};
}

Step Timing::sweeps() const {
  const Traffic sweep = entries(table_.gram());
  const std::int64_t cycles =
      kFetchCycles + latency_ + sweep.words + table_.gram().rows * kDivideCycles;
  return {"solve",
          kStepCycles + parameters_.sweeps * cycles,
          {sweep.address, parameters_.sweeps * sweep.words},
          {}};
}

std::int64_t Timing::cycles(const Pass& pass) const {
  std::int64_t total = kLaunchCycles + kDecideCycles;
  for_each_step(pass, [&total](const Step& step) { total += step.cycles; });
  return total;
}

std::int64_t Timing::macs(const Pass& pass) const {
  const std::int64_t outputs = shape_.outputs;
  switch (pass.kind) {
    case PassKind::kOutputs:
      return shape_.train_rows * outputs * (2 * pass.units + 1);
    case PassKind::kValidate:
      return shape_.validation_rows * outputs * (pass.units + 1);
    case PassKind::kCandidates:
      return (2 * pass.fan_in + (pass.scored ? 4 : 3) * outputs + 1) * parameters_.pool *
             shape_.train_rows;
    default:
      return 0;
  }
}

}  // namespace cascore
