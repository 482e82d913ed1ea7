#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "sw/chip/chip.h"
#include "sw/learn/growth.h"
#include "sw/learn/parameters.h"
#include "sw/learn/rows.h"
#include "sw/learn/table_map.h"

namespace cascore {

using Word = std::int16_t;
inline constexpr int kPageWords = 1 << Chip::page_bits();
inline constexpr int kPageBytes = kPageWords * sizeof(Word);

/// The chip's memory region: the weight table, the sources or a whole net, then the rows. Addresses
/// count words from its start. An entry of the table takes two words, the low one first. Above a
/// frozen neuron's weights, in rows -3 to -1, is its log.
struct Layout {
  static constexpr int kEntryWords = 2;

  int table_stride = 0;
  int sources_base = 0;
  int rows_base = 0;
  int row_stride = 0;
  int net_base = 0;

  /// Room for a whole net with any layers.
  static constexpr int net_words(const Parameters& parameters) {
    return kEntryWords * (parameters.shape.first_units() + parameters.max_hidden) *
           (parameters.max_hidden + parameters.shape.outputs);
  }
  /// Whole-net descent has a record, a list, the current net and the kept one.
  static constexpr int descent_words(const Parameters& parameters) {
    const int nets = parameters.stages == Stages::kStream ? 1 : 2;
    return Chip::record_words() + Chip::list_words() + nets * net_words(parameters);
  }

  /// The tightest layout for so many units, weights in a column and words of sources.
  static constexpr Layout packed(const Parameters& parameters, int units, int weights,
                                 int source_words) {
    const int table_stride = kEntryWords * TableMap(parameters).columns();
    const int table_words = (Chip::log_rows() + weights) * table_stride;
    return {.table_stride = table_stride,
            .sources_base = source_words > 0 ? table_words : 0,
            .rows_base = table_words + source_words,
            .row_stride = RowMap{parameters.shape.outputs}.units() + units};
  }
  /// The same for a run without sources.
  static constexpr Layout packed(const Parameters& parameters) {
    const int given = parameters.shape.first_units();
    if (!parameters.whole_net) {
      const int units = given + parameters.max_hidden;
      return packed(parameters, units, units + parameters.shape.outputs, 0);
    }
    // The table serves only the pseudo-inverse, and the rows hold no hidden values.
    const bool solves = parameters.stages != Stages::kStream;
    Layout layout = packed(parameters, given, solves ? given : 0, descent_words(parameters));
    std::swap(layout.sources_base, layout.net_base);
    return layout;
  }

  [[nodiscard]] constexpr std::int64_t entry(int row, int column) const {
    return std::int64_t{Chip::log_rows() + row} * table_stride + kEntryWords * column;
  }
  [[nodiscard]] constexpr std::int64_t row(std::int64_t row) const {
    return rows_base + row * row_stride;
  }
  [[nodiscard]] constexpr std::int64_t pages(const Shape& shape) const {
    return (row(shape.rows()) + kPageWords - 1) / kPageWords;
  }
};

constexpr std::uint32_t read_entry(const Word* words) {
  return static_cast<std::uint16_t>(words[0]) | std::uint32_t{static_cast<std::uint16_t>(words[1])}
                                                    << 16U;
}

constexpr void write_entry(Word* words, std::uint32_t entry) {
  words[0] = static_cast<Word>(entry);
  words[1] = static_cast<Word>(entry >> 16U);
}

/// A neuron's log: its score; its epoch; then its fan-in (bits 15:0), its place in the pool (23:16)
/// and its source (31:24).
using RecruitLog = std::array<std::uint32_t, Chip::log_rows()>;

constexpr RecruitLog to_log(const Recruit& recruit) {
  const Candidate& candidate = recruit.candidate;
  return {static_cast<std::uint32_t>(Formats::mean().code(recruit.score)),
          static_cast<std::uint32_t>(recruit.epoch),
          static_cast<std::uint32_t>(candidate.fan_in | candidate.index << 16 |
                                     candidate.source << 24)};
}

constexpr Recruit from_log(const RecruitLog& log) {
  return {.candidate = {.index = static_cast<int>(log[2] >> 16U & 0xffU),
                        .source = static_cast<int>(log[2] >> 24U),
                        .fan_in = static_cast<int>(log[2] & 0xffffU)},
          .score = log[0] * Formats::mean().lsb(),
          .epoch = log[1]};
}

}  // namespace cascore
