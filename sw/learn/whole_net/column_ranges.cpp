#include "sw/learn/whole_net/column_ranges.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cascore {
namespace {

/// Where the encoding clamps an input.
constexpr float kLimit = 8;
/// A value beyond kHigh raises the strain by kRise. One within kLow lowers it by 1, and any other
/// lets it fade. So a few wild values change nothing.
constexpr float kHigh = 4;
constexpr float kLow = 1;
constexpr int kRise = 2;
constexpr int kWidensAt = 16;
constexpr int kNarrowsAt = -64;

template <typename AnySample>
auto& value_of(const ColumnRange& range, AnySample& sample) {
  return range.is_target ? sample.targets[range.column] : sample.inputs[range.column];
}

bool is_clamped(float value) { return std::abs(value) == kLimit; }

bool must_change(const ColumnRange& range) {
  return range.strain >= kWidensAt || range.strain <= kNarrowsAt;
}

/// A target's range never gets narrower than in training. An input's first scale was a guess.
bool can_narrow(const ColumnRange& range) {
  return range.widenings > (range.is_target ? 0 : -ColumnRange::kMostWidenings);
}

void take_note(ColumnRange& range, float value, float error) {
  const float size = std::abs(value);
  // An input at rest says nothing of its scale. Nor does a marker, which is the same each time.
  if (!range.is_target && value == 0) return;
  if (size >= kLimit && std::exchange(range.last_beyond, value) == value) return;
  if (size < kLimit) {
    range.least = std::min(range.least, value);
    range.greatest = std::max(range.greatest, value);
  }
  if (size > kHigh && range.widenings < ColumnRange::kMostWidenings) {
    range.strain = std::max(range.strain, 0) + kRise;
  } else if (range.strain > 0 || (size < kLow && can_narrow(range))) {
    --range.strain;
  } else {
    range.strain = 0;
  }
  range.misses = range.strain < 0 ? range.misses + (std::abs(error) > size ? 1 : 0) : 0;
}

}  // namespace

const Sample& ColumnRanges::scale(const Sample& sample) {
  scaled_ = sample;
  for (ColumnRange& range : ranges_) {
    float& value = value_of(range, scaled_);
    // The weights of a column that has been constant are still zero, so it may take any scale.
    if (range.is_constant && value != range.least && sample.learns) {
      range.is_constant = false;
      if (value != 0) range.shift = std::ilogb(value);
    }
    value = range.is_constant ? 0 : std::clamp(std::ldexp(value, -range.shift), -kLimit, kLimit);
    if (range.is_target && is_clamped(value)) scaled_.learns = false;
  }
  return scaled_;
}

void ColumnRanges::unscale(std::span<float> outputs) const {
  const bool is_wild = std::ranges::any_of(scaled_.inputs, is_clamped);
  for (const ColumnRange& range : ranges_) {
    if (!range.is_target) continue;
    float& output = outputs[range.column];
    if (is_wild) output = std::clamp(output, range.least, range.greatest);
    output = std::ldexp(output, range.shift);
  }
}

void ColumnRanges::follow(const Sample& sample, std::span<const float> outputs) {
  constexpr float kFar = 1e30F;
  for (ColumnRange& range : ranges_) {
    if (range.is_constant) continue;
    take_note(range, std::clamp(std::ldexp(value_of(range, sample), -range.shift), -kFar, kFar),
              range.is_target ? outputs[range.column] - value_of(range, scaled_) : 0);
  }
}

std::optional<Rescaling> ColumnRanges::relieve() {
  for (ColumnRange& range : ranges_) {
    if (!must_change(range)) continue;
    const int change = range.strain > 0 ? 1 : -1;
    range.shift += change;
    range.widenings += change;
    range.strain = 0;
    range.last_beyond = 0;
    range.least = std::max(std::ldexp(range.least, -change), -kLimit);
    range.greatest = std::min(std::ldexp(range.greatest, -change), kLimit);
    if (!range.is_target) return Rescaling{change, false, 1 + range.column};
    // An output that mostly does worse than 0 has learned nonsense, and shrinks with its range.
    const bool is_lost = 2 * std::exchange(range.misses, 0) > -kNarrowsAt;
    if (!is_lost) return Rescaling{-change, true, range.column};
  }
  return std::nullopt;
}

}  // namespace cascore
