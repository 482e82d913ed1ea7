#pragma once

#include <span>
#include <vector>

#include "sw/learn/columns.h"
#include "sw/learn/parameters.h"
#include "sw/learn/pass.h"
#include "sw/learn/rows.h"

namespace cascore {

/// Consecutive rows, with a column for each word of the RowMap. Single precision holds a chip's
/// values exactly.
struct Block {
  int first_row = 0;
  int rows = 0;
  Columns<float> words;

  [[nodiscard]] float* word(int index) { return column(words.data(), index); }
};

/// The rows that the passes work on. A streamed sample has a block of its own, as row 0.
class RowBlocks {
 public:
  explicit RowBlocks(const Shape& shape);

  [[nodiscard]] std::span<Block> training() { return all().first(training_blocks_); }
  [[nodiscard]] std::span<Block> validation() { return all().subspan(training_blocks_); }
  [[nodiscard]] std::span<Block> all() { return std::span(blocks_).subspan(1); }
  [[nodiscard]] std::span<Block> sample() { return std::span(blocks_).first(1); }

  /// A word of a row, as a pass sees it.
  [[nodiscard]] float at(const Pass& pass, int row, int word) const;

  /// Rows widen as the net grows, so that memory and cache hold little more than is in use.
  void reserve_units(int units);

 private:
  Shape shape_;
  std::vector<Block> blocks_;
  std::size_t training_blocks_ = 0;
};

/// Fills the words of a block's row that the user's data decides.
template <typename Arithmetic>
void write_row(const Arithmetic& arithmetic, std::span<const float> inputs,
               std::span<const float> targets, Block& block, int row) {
  for_each_given_word(inputs, targets, [&](int word, float value) {
    block.words(row, word) = arithmetic.nearest_value(value);
  });
}

}  // namespace cascore
