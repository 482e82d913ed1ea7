#include "sw/chip/memory_weights.h"

namespace cascore {
namespace {

constexpr std::uint32_t kPositive = 1U << 30U;
constexpr std::uint32_t kNegative = 1U << 31U;
constexpr std::uint32_t kStepMask = 0x3fff;

}  // namespace

std::uint32_t to_entry(const Weights& weights, Eigen::Index row, Eigen::Index column,
                       const Format& format) {
  const double slope = weights.slopes(row, column);
  return static_cast<std::uint16_t>(format.code(weights.values(row, column))) |
         static_cast<std::uint32_t>(format.code(weights.steps(row, column))) << 16U |
         (slope > 0 ? kPositive : 0) | (slope < 0 ? kNegative : 0);
}

bool is_consistent(const std::vector<Recruit>& recruits, const Pool& pool) {
  int units = pool.parameters().shape.first_units();
  for (const auto& [candidate, score, epoch] : recruits) {
    if (candidate.source > std::ssize(pool.sources()) || candidate.fan_in > units) return false;
    units += pool.cohort_of(candidate).outputs;
  }
  return units <= pool.max_units();
}

void MemoryWeights::load(const Window& window, Weights& weights) {
  weights.values.resize(window.rows, window.columns);
  weights.steps.resize(window.rows, window.columns);
  weights.slopes.resize(window.rows, window.columns);
  const double lsb = formats_.weight.lsb();
  for (int row = 0; row < window.rows; ++row) {
    for (int column = 0; column < window.columns; ++column) {
      const std::uint32_t entry =
          read_entry(region_ + layout_.entry(window.row + row, window.column + column));
      weights.values(row, column) = static_cast<Word>(entry) * lsb;
      weights.steps(row, column) = (entry >> 16U & kStepMask) * lsb;
      weights.slopes(row, column) =
          static_cast<int>((entry & kPositive) != 0) - static_cast<int>((entry & kNegative) != 0);
    }
  }
}

void MemoryWeights::store(const Window& window, const Weights& weights) {
  for (int row = 0; row < window.rows; ++row) {
    for (int column = 0; column < window.columns; ++column) {
      write_entry(region_ + layout_.entry(window.row + row, window.column + column),
                  to_entry(weights, row, column, formats_.weight));
    }
  }
}

std::vector<Recruit> MemoryWeights::load_logs(const TableMap& map, int neurons) const {
  std::vector<Recruit> recruits(neurons);
  for (int neuron = 0; neuron < neurons; ++neuron) {
    recruits[neuron] = load_log(map.frozen_column(neuron));
  }
  return recruits;
}

Recruit MemoryWeights::load_log(int column) const {
  RecruitLog log{};
  for (int row = 0; row < Chip::log_rows(); ++row) {
    log.at(row) = read_entry(region_ + layout_.entry(row - Chip::log_rows(), column));
  }
  return from_log(log);
}

void MemoryWeights::store_log(int column, const Recruit& recruit) {
  const RecruitLog log = to_log(recruit);
  for (int row = 0; row < Chip::log_rows(); ++row) {
    write_entry(region_ + layout_.entry(row - Chip::log_rows(), column), log.at(row));
  }
}

}  // namespace cascore
