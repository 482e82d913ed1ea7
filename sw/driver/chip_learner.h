#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>

#include "sw/driver/bus.h"
#include "sw/driver/driver.h"
#include "sw/learn/job.h"

namespace cascore {

/// The chip refused a register or ended a run with a fault.
class ChipFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Memory that the host and the chip share, and the page at which the chip sees it.
struct Region {
  std::span<Word> words;
  std::int64_t page = 0;
  /// Where `words` is only a copy of the chip's memory: these move its first words there and back.
  std::function<void(std::span<const Word>)> upload{};
  std::function<void(std::span<Word>)> download{};
  /// In place of the tightest one. The table, the sources and the rows keep that order.
  std::optional<Layout> layout{};
};

struct ChipOutcome {
  Outcome outcome;
  Counters counters;
};

/// Writes all that the job needs into the region, and returns the program that starts it.
/// Throws ChipFault if the region is too small, its layout too tight, or a setting out of range.
Program place_job(const Region& region, const Chip& chip, const Job& job);

/// The host's whole part in learning: it places the rows, starts the chip, sleeps, and reads the
/// best net. Without a layout of its own, the region needs packed_layout(job.pool()).pages().
/// Throws ChipFault.
ChipOutcome learn_on_chip(Bus& bus, const Region& region, const Chip& chip, const Job& job,
                          const ProgressCallback& on_progress = {});

}  // namespace cascore
