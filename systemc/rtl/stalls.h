#pragma once

#include <cstdint>

#include "sw/learn/random_stream.h"

namespace cascore {

constexpr bool handshake(std::uint8_t valid, std::uint8_t ready) {
  return valid != 0 && ready != 0;
}

/// Makes one channel stall at random; with a seed of zero, never. The seed also gives the channel
/// its temper: frequent short stalls or rare long ones, and whether its READY waits for VALID.
class Stalls {
 public:
  static constexpr int kLongest = 16;

  enum class Channel : std::uint8_t {
    kReadAddress,
    kReadData,
    kWriteAddress,
    kWriteData,
    kWriteResponse,
    kSample,
    kAnswer,
  };

  Stalls(std::uint32_t seed, Channel channel)
      : state_(seed == 0
                   ? 0
                   : random_state_for(std::uint64_t{seed} << 8 | static_cast<unsigned>(channel))),
        temper_(noise() >> 8) {}

  [[nodiscard]] bool enabled() const { return state_ != 0; }

  bool now() {
    if (!enabled()) return false;
    if (left_ == 0 && noise() % (2U << (temper_ & 3U)) == 0) {
      left_ = (temper_ & 3U) == 3 ? 1 + noise() % kLongest : 1;
    }
    if (left_ == 0) return false;
    --left_;
    return true;
  }

  /// The channel's READY, given whether its VALID was left waiting in the last cycle.
  std::uint8_t ready(bool valid_waits) {
    const bool lazy = (temper_ & 0xcU) == 0xcU;
    return static_cast<std::uint8_t>(!now() && (valid_waits || !lazy));
  }

  /// What to put on a payload while it is not valid.
  std::uint32_t noise() { return state_ = next_random(state_); }

 private:
  std::uint32_t state_;
  std::uint32_t temper_;
  std::uint32_t left_ = 0;
};

}  // namespace cascore
