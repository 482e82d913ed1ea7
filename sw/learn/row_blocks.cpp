#include "sw/learn/row_blocks.h"

#include <algorithm>

namespace cascore {

RowBlocks::RowBlocks(const Shape& shape) : shape_(shape) {
  const auto add = [this](int first, int end) {
    for (int row = first; row < end; row += kBlockRows) {
      blocks_.push_back({row, std::min(kBlockRows, end - row), {}});
    }
  };
  add(0, 1);
  add(0, shape.train_rows);
  training_blocks_ = all().size();
  add(shape.train_rows, shape.rows());
  reserve_units(shape.first_units());
}

float RowBlocks::at(const Pass& pass, int row, int word) const {
  if (pass.streaming) return blocks_.front().words(row, word);
  const bool trains = row < shape_.train_rows;
  const int place = trains ? row : row - shape_.train_rows;
  return blocks_[1 + (trains ? 0 : training_blocks_) + place / kBlockRows].words(place % kBlockRows,
                                                                                 word);
}

void RowBlocks::reserve_units(int units) {
  constexpr int kSpareUnits = 4;
  const int width = RowMap{shape_.outputs}.units() + units;
  if (width <= blocks_.front().words.cols()) return;
  for (Block& block : blocks_) with_room(block.words, width + std::max(kSpareUnits, width / 8));
}

}  // namespace cascore
