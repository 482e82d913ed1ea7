#pragma once

#include <cstdint>
#include <optional>

#include "sw/learn/whole_net/array.h"

namespace cascore {

/// Where memory holds a whole net.
enum class NetBuffer : std::uint8_t {
  kCurrent,
  kKept,
  kSolution,  ///< The pseudo-inverse, in the weight table.
};

/// What the schedule of whole-net descent asks for.
struct NetPass {
  PassKind kind = PassKind::kOpen;
  int hidden = 0;

  // To load or save. A buffer with fewer neurons than `hidden` gets new ones as it is loaded.
  NetBuffer buffer = NetBuffer::kCurrent;
  int stored_hidden = 0;
  Rescaling rescaling{};

  // The leading rows, which an epoch learns and `validate` scores; and those of validation.
  int rows = 0;
  int validation_rows = 0;
  StepSize step{};
  Noise noise{};
  Decay decay{};
};

/// What a pass tells that schedule.
struct NetResult {
  RowErrors errors;
  RowErrors validation_errors;

  // Of a packet from the stream.
  bool ended = false;
  std::optional<Rescaling> save;
  std::span<const float> learned_errors;  ///< Empty unless it was a sample that was learned.
};

}  // namespace cascore
