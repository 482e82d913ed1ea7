#include "systemc/tlm/row_buffer.h"

namespace cascore::blocks {

RowBuffer::RowBuffer(RowView<Word> memory, const Pool& pool, const Formats& formats)
    : memory_(memory),
      pool_(pool),
      value_(formats.value),
      map_{pool.parameters().shape.outputs},
      given_words_(map_.outputs + pool.parameters().shape.first_units()),
      blocks_(pool.parameters().shape) {
  const auto lsb = static_cast<float>(value_.lsb());
  for (Block& block : blocks_.all()) {
    for (int row = 0; row < block.rows; ++row) {
      for (int word = map_.targets(); word < map_.targets() + given_words_; ++word) {
        block.words(row, word) = memory_[block.first_row + row][word] * lsb;
      }
    }
  }
}

void RowBuffer::write_back(const Pass& pass, const PassResult& result) {
  if (pass.kind == PassKind::kResiduals) {
    write(blocks_.training(), RowMap::residuals(), map_.outputs);
  } else if (pass.kind == PassKind::kInstall || pass.kind == PassKind::kRecall) {
    write(pass.streaming ? blocks_.sample() : blocks_.all(), map_.units() + pass.units,
          pool_.cohort_of(pass.neuron).outputs);
  } else if (pass.kind == PassKind::kReceive && !result.ended) {
    write(blocks_.sample(), map_.targets(), given_words_);
  }
}

void RowBuffer::write(std::span<Block> blocks, int first_word, int words) {
  for (const Block& block : blocks) {
    for (int row = 0; row < block.rows; ++row) {
      for (int word = first_word; word < first_word + words; ++word) {
        memory_[block.first_row + row][word] =
            static_cast<Word>(value_.code(block.words(row, word)));
      }
    }
  }
}

}  // namespace cascore::blocks
