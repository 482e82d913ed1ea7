#pragma once

#include <cstdint>
#include <functional>

#include "sw/chip/packets.h"
#include "systemc/rtl/core.h"
#include "systemc/rtl/stalls.h"

namespace cascore {

/// Carries packets to and from the core's AXI4-Stream pins.
class AxiStream {
 public:
  /// It may give an empty packet, and is then asked again when the core is ready for one.
  std::function<Packet()> source = [] { return Packet{kEndFlag}; };
  std::function<void(const Packet&)> sink = [](const Packet& /*answer*/) {};
  /// While this is set, no word of an answer is taken.
  bool holds_answers = false;

  explicit AxiStream(std::uint32_t stall_seed)
      : sample_stalls_(stall_seed, Stalls::Channel::kSample),
        answer_stalls_(stall_seed, Stalls::Channel::kAnswer) {}

  /// Forgets the packets under way, as a reset does.
  void reset() { now_ = {}; }

  /// The words of the latest packet that the core has taken, and has yet to take.
  [[nodiscard]] std::size_t words_taken() const { return now_.next; }
  [[nodiscard]] std::size_t words_left() const { return now_.sample.size() - now_.next; }
  /// A sample follows the latest packet, or waits whole, without the core having asked for it.
  [[nodiscard]] bool has_packet_ahead() const {
    return now_.runs_ahead || (words_left() > 0 && words_taken() == 0);
  }
  /// Those taken of an answer whose last has not come.
  [[nodiscard]] int answer_words() const { return static_cast<int>(now_.answer.size()); }

  /// Sets the core's inputs for a cycle. A packet is fetched only when the core wants one, so that
  /// a live source is not asked ahead of time. With stalls, a sample follows the last at once.
  void drive(const Pins& pins) {
    pins.answer_tready_i = holds_answers ? 0 : answer_stalls_.ready(now_.answer_waits);
    if (now_.offered) return;
    if (words_left() == 0 && (pins.sample_tready_o != 0 || now_.runs_ahead)) {
      now_.sample = source();
      now_.next = 0;
      // After a save the source may read the net, which is whole once the core asks for more.
      now_.runs_ahead = sample_stalls_.enabled() && !now_.sample.empty() &&
                        (now_.sample.front() & (kEndFlag | kSaveFlag)) == 0;
    }
    now_.offered = words_left() > 0 && !sample_stalls_.now();
    pins.sample_tvalid_i = static_cast<std::uint8_t>(now_.offered);
    if (now_.offered) {
      pins.sample_tdata_i = now_.sample[now_.next];
      pins.sample_tlast_i = static_cast<std::uint8_t>(words_left() == 1);
    } else if (sample_stalls_.enabled()) {
      pins.sample_tdata_i = sample_stalls_.noise();
      pins.sample_tlast_i = sample_stalls_.noise() & 1U;
    }
  }

  /// Completes the cycle's handshakes, once the core's outputs have settled.
  void sample(const Pins& pins) {
    if (handshake(pins.sample_tvalid_i, pins.sample_tready_o)) {
      now_.offered = false;
      ++now_.next;
    }
    now_.answer_waits = pins.answer_tvalid_o > pins.answer_tready_i;
    if (!handshake(pins.answer_tvalid_o, pins.answer_tready_i)) return;
    now_.answer.push_back(static_cast<Word>(pins.answer_tdata_o));
    if (pins.answer_tlast_o == 0) return;
    sink(now_.answer);
    now_.answer.clear();
  }

 private:
  struct Traffic {
    Packet sample;
    std::size_t next = 0;
    bool offered = false;
    bool runs_ahead = false;
    Packet answer;
    bool answer_waits = false;
  };

  Stalls sample_stalls_;
  Stalls answer_stalls_;
  Traffic now_;
};

}  // namespace cascore
