#pragma once

#include <cstdint>
#include <functional>

namespace cascore {

/// The documented memory answers a burst this many cycles after taking it, unless told otherwise.
inline constexpr int kDefaultLatency = 4;
/// The memory port issues no burst while so many are unanswered. The latency stays below that.
inline constexpr int kMostOpenBursts = 1024;
inline constexpr int kMaxLatency = 1000;

/// What an engine asks of the memory port: `count` spans of `length` words, `stride` words apart,
/// from word `address` of the region. RTL twin: cascore_pkg::transfer_t.
struct Transfer {
  std::int64_t address = 0;
  std::int64_t stride = 0;
  std::int64_t length = 0;
  std::int64_t count = 1;

  [[nodiscard]] std::int64_t words() const { return length * count; }
};

/// The cycle in which an engine would move each word of a transfer if it never had to wait. Words
/// count from 0, and cycles from the first in which a word can move. A wait delays all later words.
using WordPace = std::function<std::int64_t(std::int64_t word)>;

/// The documented memory, as engines see it through the port. Each function is exact for a transfer
/// that starts while no burst is open. RTL twin: cascore_memory_port.
struct MemoryTiming {
  int latency = kDefaultLatency;
  /// The memory takes no address while so many bursts are open.
  int open_bursts = kMostOpenBursts;
  /// These two decide where bursts are cut, which only matters under that limit.
  int port_bits = 16;
  std::int64_t region_page = 0;

  /// Whether the limit can cost any cycle.
  [[nodiscard]] bool is_limited() const { return open_bursts <= latency; }

  /// From the cycle that starts a transfer to that of its last word, at a word a cycle.
  [[nodiscard]] std::int64_t read_cycles(const Transfer& transfer) const {
    return latency + transfer.words() + read_waits(transfer);
  }
  /// The same to the response to its last word. The port is idle in the cycle after.
  [[nodiscard]] std::int64_t write_cycles(const Transfer& transfer) const {
    return latency + transfer.words() + write_waits(transfer);
  }

  /// The cycles that the limit adds, for an engine of any pace; by default, a word a cycle.
  [[nodiscard]] std::int64_t read_waits(const Transfer& transfer, const WordPace& pace = {}) const;
  [[nodiscard]] std::int64_t write_waits(const Transfer& transfer, const WordPace& pace = {}) const;
};

}  // namespace cascore
