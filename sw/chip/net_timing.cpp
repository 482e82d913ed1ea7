#include "sw/chip/net_timing.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sw/chip/timing.h"

namespace cascore {
namespace {

// cascore_sweep.
constexpr int kValueDelay = 5;    ///< From a neuron's last block to the first use of its value.
constexpr int kCompareDelay = 9;  ///< From an output's last block to its delta.
constexpr int kDeltaDelay = 8;    ///< From a layer's last block on the way back to its deltas.

// cascore_row_fetcher.
constexpr int kPlanCycles = 2;
constexpr int kTryCycles = RowOrder::kKeys + 1;

// cascore_net_mover.
constexpr int kFirstEntryCycles = 2;

// cascore_descent_sequencer.
constexpr int kAverages = 3;

constexpr int kMostLanes = 64;

int blocks_of(int units, int words) { return (units + words - 1) / words; }

}  // namespace

SweepCosts::SweepCosts(const Chip& chip, const Shape& shape, std::vector<int> ends)
    : lanes_(chip.lanes),
      words_(chip.words),
      ends_(std::move(ends)),
      forward_cycles_(time_forward(shape)) {
  const auto add_layer = [&](int seen, int first, int end) {
    for (int neuron = first; neuron < end; ++neuron) {
      weights_ += shape.first_units() + seen;
      lane_of_.push_back(static_cast<std::uint8_t>(neuron % lanes_));
      back_macs_.push_back(shape.first_units() + 2 * seen);
    }
  };
  int seen = 0;
  for (const int end : ends_) {
    add_layer(seen, seen, end);
    seen = end;
  }
  add_layer(seen, 0, shape.outputs);
}

/// Each group of lanes takes a cycle for each block of its units. It waits for a block that the
/// layer before has yet to write, and with its last block for the group before to leave the lanes.
std::int64_t SweepCosts::time_forward(const Shape& shape) const {
  const int steps = lanes_ / words_;
  std::int64_t cycle = 0;
  std::int64_t values_ready = 0;
  std::int64_t lanes_free = 0;
  int newest = 0;
  int seen = 0;
  const auto run_group = [&](int drain_cycles) {
    cycle += blocks_of(shape.first_units(), words_) + newest / words_;
    if (seen > 0) {
      cycle = std::max(cycle + 1, values_ready) + blocks_of(seen, words_) - newest / words_ - 1;
    }
    cycle = std::max(cycle, lanes_free);
    lanes_free = cycle + drain_cycles;
  };
  for (const int end : ends_) {
    for (int group = seen / lanes_; group <= (end - 1) / lanes_; ++group) run_group(steps);
    values_ready = cycle + kValueDelay + steps;
    newest = std::exchange(seen, end);
  }
  for (int left = shape.outputs; left > 0; left -= lanes_) run_group(std::min(left, lanes_));
  return lanes_free + kCompareDelay;
}

/// Each block of a layer takes a cycle for each later neuron with a delta, in the fullest lane.
std::int64_t SweepCosts::back_cycles(std::span<const int> blamed) const {
  if (blamed.empty()) return 0;
  std::array<int, kMostLanes> counts{};
  int fullest = 0;
  std::int64_t cycles = 0;
  auto neuron = blamed.begin();
  for (auto layer = std::ssize(ends_) - 1; layer >= 0; --layer) {
    const int end = ends_[layer];
    for (; neuron != blamed.end() && *neuron >= end; ++neuron) {
      fullest = std::max(fullest, ++counts[lane_of_[*neuron]]);
    }
    const int first = layer > 0 ? ends_[layer - 1] : 0;
    cycles += (blocks_of(end, words_) - first / words_) * fullest + kDeltaDelay;
  }
  return cycles;
}

std::int64_t SweepCosts::back_macs(std::span<const int> blamed) const {
  std::int64_t macs = 0;
  for (const int neuron : blamed) macs += back_macs_[neuron];
  return macs;
}

NetTiming::NetTiming(const Chip& chip, const Parameters& parameters, const Layout& layout,
                     const MemoryTiming& memory, std::vector<int> listed_ends)
    : chip_(chip),
      parameters_(parameters),
      layout_(layout),
      memory_(memory),
      image_(parameters, layout, formats_of(chip)),
      sweep_(chip, parameters.shape, std::move(listed_ends)) {}

void NetTiming::begin(const NetPass& pass) {
  kind_ = pass.kind;
  fetch_from_ = kind_ == PassKind::kEpoch ? RowOrder::kKeys : 0;
  done_at_ = 0;
  switch (kind_) {
    case PassKind::kOpen:
      done_at_ = memory_.read_cycles(transfers(pass).front()) + 2;
      break;
    case PassKind::kSolve:
      done_at_ = solve_cycles();
      break;
    case PassKind::kLoad:
      if (parameters_.stages != Stages::kStream) {
        sweep_ = {chip_, parameters_.shape, layer_ends(pass.hidden)};
      }
      done_at_ = load_cycles(pass);
      break;
    case PassKind::kSave:
      done_at_ = sweep_.forward_cycles() + (std::ssize(sweep_.ends()) + 1) * kFirstEntryCycles + 1;
      for (const Transfer& each : transfers(pass)) done_at_ += memory_.write_cycles(each) + 2;
      break;
    case PassKind::kDecay:
      done_at_ = 3 * sweep_.forward_cycles();
      break;
    case PassKind::kSample:
      done_at_ = 2;
      break;
    default:
      break;
  }
}

std::int64_t NetTiming::present(const RowPair& pair, std::span<const int> blamed) {
  const Shape& shape = parameters_.shape;
  macs_ += sweep_.weights() * ((pair.row ? 1 : 0) + (pair.validation_row ? 1 : 0)) +
           sweep_.back_macs(blamed);
  const std::int64_t back = sweep_.back_cycles(blamed);
  if (kind_ == PassKind::kSample) {
    // The answer leaves while the error flows back.
    return run_sweep(done_at_ + shape.outputs + shape.first_units(),
                     std::max<std::int64_t>(back, shape.outputs));
  }

  const auto fetch = [&](int row, int tries) {
    return std::max(tries * kTryCycles, 1) + 1 + memory_.read_cycles(row_transfer(row));
  };
  std::int64_t validation = pair.validation_row ? fetch(*pair.validation_row, 0) : 0;
  if (chip_.own_validation == 0 && pair.validation_row && pair.row) {
    run_sweep(kPlanCycles + std::exchange(validation, 0), 0);
  }
  return run_sweep(kPlanCycles + validation + (pair.row ? fetch(*pair.row, pair.tries) : 0), back);
}

/// The next rows are fetched from the cycle in which a sweep starts.
std::int64_t NetTiming::run_sweep(std::int64_t fetch_cycles, std::int64_t back_cycles) {
  fetch_from_ = std::max(fetch_from_ + fetch_cycles, done_at_);
  done_at_ = fetch_from_ + sweep_.forward_cycles() + back_cycles;
  return fetch_from_;
}

std::int64_t NetTiming::end(bool samples_next) const {
  const bool averages = kind_ == PassKind::kEpoch || kind_ == PassKind::kValidate;
  const bool hurries = kind_ == PassKind::kSample && samples_next;
  return done_at_ + 1 + (averages ? kAverages * (chip_.scaled_sum_bits() + 2) : 0) +
         (hurries ? 1 : kDecideCycles);
}

std::vector<Transfer> NetTiming::transfers(const NetPass& pass) const {
  constexpr int kEntry = Layout::kEntryWords;
  const bool streams = parameters_.stages == Stages::kStream;
  if (pass.kind == PassKind::kOpen) {
    return {{image_.field(0), kEntry, kEntry, Chip::record_words() / kEntry + chip_.max_neurons}};
  }
  if (pass.kind != PassKind::kLoad && pass.kind != PassKind::kSave) return {};
  std::vector<Transfer> all =
      net_transfers(pass.buffer, streams ? sweep_.ends() : layer_ends(pass.stored_hidden));
  if (pass.kind == PassKind::kLoad) return all;
  all.push_back({image_.field(NetRecord::kFirstSaved), kEntry, kEntry,
                 NetRecord::kFields - NetRecord::kFirstSaved});
  all.push_back({image_.list(pass.hidden), kEntry, kEntry});
  return all;
}

std::vector<Transfer> NetTiming::net_transfers(NetBuffer buffer, std::span<const int> ends) const {
  const Shape& shape = parameters_.shape;
  if (buffer == NetBuffer::kSolution) {
    return {{layout_.entry(0, 0), layout_.table_stride, Layout::kEntryWords * shape.outputs,
             shape.first_units()}};
  }
  std::vector<Transfer> all;
  std::int64_t address = image_.net(buffer);
  int seen = 0;
  const auto add_layer = [&](int size) {
    const int length = Layout::kEntryWords * size;
    all.push_back({address, length, length, shape.first_units() + seen});
    address += all.back().words();
    seen += size;
  };
  for (const int end : ends) add_layer(end - seen);
  add_layer(shape.outputs);
  return all;
}

Transfer NetTiming::row_transfer(int row) const {
  const Shape& shape = parameters_.shape;
  return {layout_.row(row) + RowMap{shape.outputs}.targets(), 0,
          shape.outputs + shape.first_units()};
}

std::int64_t NetTiming::solve_cycles() const {
  const Pool pool(parameters_);
  const Pass solve{.units = parameters_.shape.first_units()};
  return Timing(pool, layout_, chip_.lanes, memory_).cycles(solve) - Timing::kDecideCycles - 1;
}

/// Each weight takes two cycles, be it read, drawn or zero.
std::int64_t NetTiming::load_cycles(const NetPass& pass) const {
  std::int64_t cycles = 2 * sweep_.weights() + std::ssize(sweep_.ends()) + 2;
  const std::vector<Transfer> stored = transfers(pass);
  const int old_first = (pass.stored_hidden + 1) / 2;
  const int new_first = (pass.hidden + 1) / 2;
  for (std::size_t layer = 0; layer < stored.size(); ++layer) {
    const Transfer& transfer = stored[layer];
    const bool is_outputs = layer + 1 == stored.size();
    const int size = is_outputs   ? parameters_.shape.outputs
                     : layer == 0 ? new_first
                                  : pass.hidden - new_first;
    // The memory waits while new neurons are drawn, and while new units get their zeros.
    const auto pace = [&](std::int64_t word) {
      std::int64_t unit = word / transfer.length;
      if (unit >= parameters_.shape.first_units() + old_first) unit += new_first - old_first;
      return unit * Layout::kEntryWords * size + word % transfer.length;
    };
    cycles += memory_.latency + memory_.read_waits(transfer, pass.hidden > pass.stored_hidden
                                                                 ? WordPace(pace)
                                                                 : WordPace());
  }
  return cycles;
}

}  // namespace cascore
