#pragma once

#include <cstdint>
#include <vector>

#include "sw/chip/layout.h"
#include "sw/learn/pool.h"
#include "sw/learn/shared_weights.h"

namespace cascore {

/// One weight and its Rprop state as an entry of the table. The state word holds the step, with
/// bit 14 set after a positive gradient and bit 15 after a negative one.
std::uint32_t to_entry(const Weights& weights, Eigen::Index row, Eigen::Index column,
                       const Format& format);

/// Whether each neuron sees only units that exist, and the last leaves room in the rows.
bool is_consistent(const std::vector<Recruit>& recruits, const Pool& pool);

/// The weight table as it lies in the chip's memory.
class MemoryWeights final : public SharedWeights {
 public:
  MemoryWeights(Word* region, const Layout& layout, const Formats& formats)
      : region_(region), layout_(layout), formats_(formats) {}

  void load(const Window& window, Weights& weights) override;
  void store(const Window& window, const Weights& weights) override;

  /// The logs above the columns of the first frozen neurons.
  [[nodiscard]] std::vector<Recruit> load_logs(const TableMap& map, int neurons) const;
  [[nodiscard]] Recruit load_log(int column) const;
  void store_log(int column, const Recruit& recruit);

 private:
  Word* region_;
  Layout layout_;
  Formats formats_;
};

}  // namespace cascore
