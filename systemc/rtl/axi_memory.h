#pragma once

#include <cstdint>
#include <deque>
#include <span>

#include "sw/chip/layout.h"
#include "sw/chip/memory_timing.h"
#include "systemc/rtl/core.h"
#include "systemc/rtl/stalls.h"

namespace cascore {

/// The documented memory as an AXI4 slave on the core's pins.
///
/// It takes an address on each channel, and a beat of write data, in any cycle. The first beat of
/// a read is offered `latency` cycles after its address is taken, or after the burst before it, and
/// then one beat a cycle. A write is answered `latency` cycles after its last beat. While
/// `open_bursts` are unanswered it takes nothing of another. Beats beyond the memory get DECERR.
class AxiMemory {
 public:
  /// With a `stall_seed` other than zero, every channel also stalls at random, and carries noise
  /// while it is not valid.
  explicit AxiMemory(std::uint32_t stall_seed);

  /// Serves `words`, which the core sees from `first_page` on.
  void attach(std::span<Word> words, std::int64_t first_page, int latency,
              int open_bursts = kMostOpenBursts);
  /// Takes so many reads before it answers the first, until the next attach().
  void set_queue_depth(std::size_t reads) { queue_depth_ = reads; }
  /// Forgets every burst, as a reset does.
  void reset();

  /// Answers the next beat of read data, or write, with SLVERR. Each word becomes `garbage`.
  void fail_next_answer(Word garbage);
  /// Calls that off, and returns whether it had yet to happen.
  bool cancel_failure();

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
    BeatData data = 0;
    unsigned strobes = 0;
  };
  struct Answer {
    std::uint64_t due = 0;
    bool failed = false;
  };
  struct Traffic {
    std::deque<Burst> reads;
    std::deque<Burst> writes;
    std::deque<Beat> beats;
    std::deque<Answer> answers;
    bool write_failed = false;
    bool read_offered = false;
    bool answer_offered = false;
    bool read_address_waits = false;
    bool write_address_waits = false;
    bool write_data_waits = false;
  };

  void offer_read_data(const Pins& pins);
  void offer_write_response(const Pins& pins);
  void pair_writes(int beat_words);
  [[nodiscard]] bool holds(std::uint64_t word, int beat_words) const {
    return word < words_.size() && word + beat_words <= words_.size();
  }

  std::span<Word> words_;
  std::uint64_t first_word_ = 0;
  std::uint64_t latency_ = 1;
  std::size_t open_bursts_ = kMostOpenBursts;
  std::size_t queue_depth_ = 1;
  Stalls read_address_;
  Stalls read_data_;
  Stalls write_address_;
  Stalls write_data_;
  Stalls write_response_;

  std::uint64_t cycle_ = 0;
  Traffic now_;
  bool fails_ = false;
  Word garbage_ = 0;
};

}  // namespace cascore
