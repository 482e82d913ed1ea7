#pragma once

#include <optional>
#include <vector>

#include "sw/learn/whole_net/row_plan.h"
#include "systemc/tlm/chip_block.h"

namespace cascore::blocks {

/// Stands between the rows in memory and the networks. For whole-net descent it chooses and fetches
/// the next row of each network.
///
///     kWindow         write  a Window of the rows, with a column for each word
///     kData           both   its words
///     kNetPass        write  the NetOrder of an epoch or a validate pass
///     kNextRows       read   fetches, and gives the RowPair; nothing after the last
///     kRandomState    read   as the pass has left it
///     kRow            both   targets, bias and inputs; the stream port writes a sample here
///     kValidationRow  read   the same of a held-out row
///
/// RTL twins: cascore_row_buffer and cascore_row_fetcher.
class RowBuffer final : public ChipBlock {
 public:
  Link memory_port{"memory_port"};

  RowBuffer(const sc_core::sc_module_name& name, const Chip& chip) : ChipBlock(name, chip) {}

 private:
  void serve(const Request& request) override;
  std::optional<RowPair> fetch_next();
  void take_sample(std::span<const Word> words);
  [[nodiscard]] Transfer transfer_of(const Window& window) const;
  [[nodiscard]] Transfer given_part(int row) const;

  Window window_;
  std::uint32_t random_state_ = 0;
  std::optional<RowPlan> plan_;
  std::vector<Word> row_;
  std::vector<Word> validation_row_;
};

}  // namespace cascore::blocks
