#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <type_traits>

namespace cascore {

/// The masters of the largest array, in 32 bits each.
using ArrayLevel = std::array<std::uint32_t, 512>;

/// The type that holds a pin of 8, 16, 32, 64, 128 or more bits.
template <unsigned Bits>
using Level = std::tuple_element_t<
    std::countr_zero(std::min(Bits, 256U) / 8),
    std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, __uint128_t, ArrayLevel>>;

/// The data of one beat on the memory port, with its first word in the low bits.
using BeatData = Level<128>;

/// Refers to a pin whose width, and so whose type in Verilator, depends on the chip.
class PortPin {
 public:
  template <typename Storage>
    requires(!std::is_same_v<std::remove_const_t<Storage>, PortPin>)
  // NOLINTNEXTLINE(google-explicit-constructor): it binds as a reference does.
  PortPin(Storage& storage) : storage_(&storage), bytes_(sizeof storage) {}

  [[nodiscard]] int bytes() const { return bytes_; }
  void narrow_to(int bytes) { bytes_ = bytes; }

  [[nodiscard]] BeatData get() const {
    BeatData level = 0;
    copy(&level, storage_);
    return level;
  }
  [[nodiscard]] std::uint32_t word(int index) const {
    std::uint32_t level = 0;
    std::memcpy(&level, static_cast<const char*>(storage_) + index * sizeof level, sizeof level);
    return level;
  }
  /// Drops the bits that the pin lacks.
  void set(BeatData level) const { copy(storage_, &level); }

 private:
  static_assert(std::endian::native == std::endian::little);

  /// A copy of a known size is one instruction, and this runs in every cycle.
  void copy(void* to, const void* from) const {
    if (bytes_ == 1) std::memcpy(to, from, 1);
    if (bytes_ == 2) std::memcpy(to, from, 2);
    if (bytes_ == 4) std::memcpy(to, from, 4);
    if (bytes_ == 8) std::memcpy(to, from, 8);
    if (bytes_ == 16) std::memcpy(to, from, 16);
  }

  void* storage_;
  int bytes_;
};

template <unsigned Bits>
using Pin = std::conditional_t<(Bits >= 128), PortPin, Level<Bits>&>;

}  // namespace cascore
