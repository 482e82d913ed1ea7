#pragma once

#include <cstdint>

namespace cascore {

/// Marsaglia's 32-bit xorshift, the source of start weights. The state is never zero.
/// RTL twin: cascore_random_stream.
constexpr std::uint32_t next_random(std::uint32_t state) {
  state ^= state << 13;
  state ^= state >> 17;
  return state ^ (state << 5);
}

/// Turns a user's seed into a state, so that neighbouring seeds give unrelated streams.
constexpr std::uint32_t random_state_for(std::uint64_t seed) {
  std::uint64_t mixed = (seed + 1) * 0x9e3779b97f4a7c15U;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
  return static_cast<std::uint32_t>(mixed >> 32) | 1U;
}

}  // namespace cascore
