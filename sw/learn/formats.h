#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace cascore {

/// A signed fixed-point format. Its numbers are held in doubles, which represent them exactly.
struct Format {
  int bits = 0;
  int fraction = 0;

  [[nodiscard]] constexpr double scale() const {
    return static_cast<double>(std::int64_t{1} << fraction);
  }
  /// Built from its exponent, since a division would cost more than most uses.
  [[nodiscard]] constexpr double lsb() const {
    return std::bit_cast<double>(static_cast<std::uint64_t>(1023 - fraction) << 52U);
  }
  [[nodiscard]] constexpr double lowest() const {
    return -static_cast<double>(std::int64_t{1} << (bits - 1)) * lsb();
  }
  [[nodiscard]] constexpr double highest() const { return -lowest() - lsb(); }

  [[nodiscard]] double saturate(double value) const {
    return std::clamp(value, lowest(), highest());
  }
  /// The nearest number of the format, and the integer that stands for it; a tie goes up.
  [[nodiscard]] double nearest(double value) const { return nearest_code(value) * lsb(); }
  [[nodiscard]] double nearest_code(double value) const {
    const auto half = static_cast<double>(std::int64_t{1} << (bits - 1));
    return std::clamp(std::floor(value * scale() + 0.5), -half, half - 1);
  }
  [[nodiscard]] double floor(double value) const { return std::floor(value * scale()) * lsb(); }
  /// The integer that stands for a number of the format.
  [[nodiscard]] constexpr std::int64_t code(double value) const {
    return static_cast<std::int64_t>(value * scale());
  }

  bool operator==(const Format&) const = default;
};

/// The number formats of a chip.
struct Formats {
  Format value;        ///< Inputs, targets, activations, outputs and errors.
  Format weight;       ///< Weights, steps and slopes.
  int table_bits = 0;  ///< The activation table has 2^table_bits entries for sums from 0 to 4.
  int forward_weight_bits = 0;

  /// The high bits of a weight, which are all that a multiplier sees of it.
  [[nodiscard]] constexpr Format forward_weight() const {
    return {forward_weight_bits, weight.fraction - (weight.bits - forward_weight_bits)};
  }
  /// A weight as whole-net descent keeps it, with room for the small changes of single rows.
  [[nodiscard]] constexpr Format master() const {
    return {kMasterBits, weight.fraction + kMasterBits - weight.bits};
  }
  static constexpr int kMasterBits = 24;
  /// Sums of products of two values, divided by a power of two.
  [[nodiscard]] static constexpr Format mean() { return {32, 24}; }

  bool operator==(const Formats&) const = default;
};

}  // namespace cascore
