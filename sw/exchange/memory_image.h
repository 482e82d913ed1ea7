#pragma once

#include <string>
#include <vector>

#include "sw/chip/program.h"

namespace cascore {

/// All that a host writes to have a chip answer samples with a given net.
struct MemoryImage {
  Chip chip;
  RegisterValues registers;
  std::vector<Word> words;

  [[nodiscard]] std::size_t bytes() const { return words.size() * sizeof(Word); }
};

/// The words for Verilog's $readmemh, under comments that list the accesses to the registers.
/// docs/model-files.md has the format.
std::string to_text(const MemoryImage& image);

}  // namespace cascore
