#pragma once

#include <cstdint>
#include <deque>
#include <span>

#include "sw/chip/layout.h"
#include "systemc/rtl/core.h"
#include "systemc/rtl/stalls.h"

namespace cascore {

/// The documented memory as an AXI4 slave on the core's pins.
///
/// It takes an address on each channel, and a word of write data, in any cycle. The first word of
/// a read is offered `latency` cycles after its address is taken, or after the burst before it, and
/// then one word a cycle. A write is answered `latency` cycles after its last word. Words beyond
/// the memory get DECERR.
class AxiMemory {
 public:
  /// With a `stall_seed` other than zero, every channel also stalls at random.
  AxiMemory(std::span<Word> words, int latency, std::uint32_t stall_seed);

  /// Sets the core's inputs for a cycle.
  void drive(const Pins& pins);
  /// Completes the cycle's handshakes, once the core's outputs have settled.
  void sample(const Pins& pins);

 private:
  struct Burst {
    std::uint64_t word = 0;
    int beats = 0;
    std::uint64_t due = 0;
  };
  struct Beat {
    Word data = 0;
    bool strobed = false;
  };
  struct Answer {
    std::uint64_t due = 0;
    bool failed = false;
  };

  void pair_writes();

  std::span<Word> words_;
  std::uint64_t latency_;
  Stalls stalls_;
  std::uint64_t cycle_ = 0;

  std::deque<Burst> reads_;
  std::deque<Burst> writes_;
  std::deque<Beat> beats_;
  std::deque<Answer> answers_;
  bool write_failed_ = false;
  bool read_offered_ = false;
  bool answer_offered_ = false;
};

}  // namespace cascore
