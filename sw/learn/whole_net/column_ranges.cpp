#include "sw/learn/whole_net/column_ranges.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cascore {
namespace {

/// Where the encoding clamps an input.
constexpr float kLimit = 8;
/// A value beyond kHigh pulls its range up by kRise. One within kLow pulls a range that has been
/// widened down by 1, and any other lets the strain fade by 1. So a few wild values change nothing.
constexpr float kHigh = 4;
constexpr float kLow = 1;
constexpr int kRise = 2;
constexpr int kWidensAt = 16;
constexpr int kNarrowsAt = -64;
constexpr int kMostWidenings = 40;

template <typename AnySample>
auto& value_of(const ColumnRange& range, AnySample& sample) {
  return range.is_target ? sample.targets[range.column] : sample.inputs[range.column];
}

bool is_clamped(float value) { return std::abs(value) == kLimit; }

bool must_change(const ColumnRange& range) {
  return range.strain >= kWidensAt || range.strain <= kNarrowsAt;
}

}  // namespace

void ColumnRanges::scale(Sample& sample) {
  for (ColumnRange& range : ranges_) {
    float& value = value_of(range, sample);
    // The weights of a column that has been constant are still zero, so it may take any scale.
    if (range.is_constant && value != 0 && sample.learns) {
      range.is_constant = false;
      range.shift = std::ilogb(value);
    }
    value = std::clamp(std::ldexp(value, -range.shift), -kLimit, kLimit);
  }
}

void ColumnRanges::unscale(const Sample& sample, std::span<float> outputs) const {
  const bool is_wild = std::ranges::any_of(sample.inputs, is_clamped);
  for (const ColumnRange& range : ranges_) {
    if (!range.is_target) continue;
    float& output = outputs[range.column];
    if (is_wild) output = std::clamp(output, range.least, range.greatest);
    output = std::ldexp(output, range.shift);
  }
}

bool ColumnRanges::exclude(const Sample& sample) const {
  return std::ranges::any_of(ranges_, [&](const ColumnRange& range) {
    return range.is_target && is_clamped(value_of(range, sample));
  });
}

bool ColumnRanges::are_strained(const Sample& sample, std::span<const float> errors) {
  for (ColumnRange& range : ranges_) {
    const float value = value_of(range, sample);
    const float size = std::abs(value);
    if (!is_clamped(value)) {
      range.least = std::min(range.least, value);
      range.greatest = std::max(range.greatest, value);
    }
    if (size > kHigh && range.widenings < kMostWidenings) {
      range.strain = std::max(range.strain, 0) + kRise;
    } else if (range.strain > 0 || (size < kLow && range.widenings > 0)) {
      --range.strain;
    } else {
      range.strain = 0;
    }
    const bool is_worse_than_zero = range.is_target && std::abs(errors[range.column]) > size;
    range.misses = range.strain < 0 ? range.misses + (is_worse_than_zero ? 1 : 0) : 0;
  }
  return std::ranges::any_of(ranges_, must_change);
}

void ColumnRanges::relieve(Layers& layers) {
  for (ColumnRange& range : ranges_) {
    if (!must_change(range)) continue;
    const int change = range.strain > 0 ? 1 : -1;
    range.shift += change;
    range.widenings += change;
    range.strain = 0;
    range.least = std::max(std::ldexp(range.least, -change), -kLimit);
    range.greatest = std::min(std::ldexp(range.greatest, -change), kLimit);
    if (range.is_target) {
      // An output that mostly does worse than 0 has learned nonsense, and shrinks with its range.
      const bool is_lost = 2 * std::exchange(range.misses, 0) > -kNarrowsAt;
      if (!is_lost) layers.back().weights.col(range.column) *= std::ldexp(1, -change);
      continue;
    }
    for (Layer& layer : layers) {
      if (1 + range.column < layer.fan_in()) {
        layer.weights.row(1 + range.column) *= std::ldexp(1, change);
      }
    }
  }
}

}  // namespace cascore
