#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sw/chip/layout.h"
#include "sw/learn/pool.h"

namespace cascore {

/// The sources as the chip reads them: a description of each, then each one's program and direct
/// wiring. docs/memory.md has the format. Offsets are words from the start of the image.
struct SourceDescription {
  static constexpr int kWords = 8;
  static constexpr int kDotHeaderWords = 2;
  static constexpr int kMaxOffset = 0xffff;

  int program = 0;
  int forward_words = 0;
  int program_words = 0;
  int wiring = 0;
  int end = 0;
};

std::vector<SourceDescription> describe_sources(const Pool& pool);

int source_words(const Pool& pool);

/// The tightest layout for a run with this pool.
Layout packed_layout(const Pool& pool);

/// Whether the table, the sources and the rows of such a run lie in that order, without overlap.
bool has_room(const Layout& layout, const Pool& pool);

/// The pool's sources must be in the chip's formats already.
std::vector<Word> source_image(const Pool& pool, const Formats& formats);

/// How much of an image read_source_image() needs, by the descriptions at its start.
std::size_t source_words_to_read(std::span<const Word> descriptions, int first_units);

/// The programs in an image, for a net with so many first units; nothing if it is malformed.
std::optional<std::vector<SourceProgram>> read_source_image(std::span<const Word> image,
                                                            int sources, int first_units,
                                                            const Formats& formats);

}  // namespace cascore
