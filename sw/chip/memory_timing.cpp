#include "sw/chip/memory_timing.h"

#include <algorithm>
#include <deque>

#include "sw/chip/layout.h"

namespace cascore {
namespace {

/// AXI's bounds on a burst: its beats, and the 4 KB that it may not leave.
constexpr std::int64_t kMostBeats = 256;
constexpr std::int64_t kBoundaryWords = 4096 / sizeof(Word);

/// Words of a transfer, counted from 0.
struct Burst {
  std::int64_t first = 0;
  std::int64_t first_beats_last = 0;
  std::int64_t last = 0;
};

template <typename Each>
void for_each_burst(const MemoryTiming& memory, Transfer transfer, Each each) {
  const std::int64_t beat_words = memory.port_bits / Chip::word_bits();
  const std::int64_t boundary = beat_words > 1 ? kBoundaryWords : kPageWords;
  if (beat_words > 1 && transfer.stride == transfer.length) {
    transfer = {.address = transfer.address, .length = transfer.words()};
  }
  std::int64_t word = 0;
  for (std::int64_t span = 0; span < transfer.count; ++span) {
    std::int64_t address =
        memory.region_page * kPageWords + transfer.address + span * transfer.stride;
    for (std::int64_t left = transfer.length; left > 0;) {
      const std::int64_t place = address % beat_words;
      const std::int64_t words =
          std::min({left, boundary - address % boundary, kMostBeats * beat_words - place});
      each(Burst{word, word + std::min(words, beat_words - place) - 1, word + words - 1});
      word += words;
      address += words;
      left -= words;
    }
  }
}

/// The cycles in which the open bursts will be answered.
class OpenBursts {
 public:
  explicit OpenBursts(int limit) : limit_(limit) {}

  /// The first cycle in which the memory has room for the next address.
  [[nodiscard]] std::int64_t room() const {
    return std::ssize(answers_) < limit_ ? 0 : answers_.front() + 1;
  }
  void add(std::int64_t answer) {
    if (std::ssize(answers_) == limit_) answers_.pop_front();
    answers_.push_back(answer);
  }

 private:
  int limit_;
  std::deque<std::int64_t> answers_;
};

std::int64_t cycle_of(std::int64_t word, const WordPace& pace) { return pace ? pace(word) : word; }

}  // namespace

// In both, cycle 0 is that of the first address.

std::int64_t MemoryTiming::read_waits(const Transfer& transfer, const WordPace& pace) const {
  if (!is_limited()) return 0;
  OpenBursts open(open_bursts);
  std::int64_t waits = 0;
  for_each_burst(*this, transfer, [&](const Burst& burst) {
    waits = std::max(waits, open.room() - cycle_of(burst.first, pace));
    open.add(latency + cycle_of(burst.last, pace) + waits);
  });
  return waits;
}

std::int64_t MemoryTiming::write_waits(const Transfer& transfer, const WordPace& pace) const {
  if (!is_limited()) return 0;
  OpenBursts open(open_bursts);
  std::int64_t waits = 0;
  for_each_burst(*this, transfer, [&](const Burst& burst) {
    // The port gathers a burst's first beat while the memory has no room for it.
    waits = std::max(waits, open.room() - cycle_of(burst.first_beats_last, pace));
    open.add(cycle_of(burst.last, pace) + waits + latency);
  });
  return waits;
}

}  // namespace cascore
