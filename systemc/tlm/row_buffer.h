#pragma once

#include "sw/chip/layout.h"
#include "sw/learn/formats.h"
#include "sw/learn/pool.h"
#include "sw/learn/row_blocks.h"

namespace cascore::blocks {

/// The rows in memory, and the copy of them in columns that the circuits compute on. Nobody else
/// may write the region during a run, so it is read once, and what a pass changes is written back.
class RowBuffer {
 public:
  RowBuffer(RowView<Word> memory, const Pool& pool, const Formats& formats);

  [[nodiscard]] RowBlocks& blocks() { return blocks_; }
  void write_back(const Pass& pass, const PassResult& result);

 private:
  void write(std::span<Block> blocks, int first_word, int words);

  RowView<Word> memory_;
  const Pool& pool_;
  Format value_;
  RowMap map_;
  int given_words_;  ///< The targets, the bias and the inputs.
  RowBlocks blocks_;
};

}  // namespace cascore::blocks
