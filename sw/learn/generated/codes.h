// Generated from rtl/description.toml by `make generate`. Do not edit.
// clang-format off
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cascore {

/// Why a run ended.
enum class Stop : std::uint8_t {
  kNone = 0,  ///< Growth has not ended.
  kScoreThreshold = 1,  ///< Every training error is smaller than SCORE_THRESHOLD.
  kTargetError = 2,  ///< TRAIN_ERROR is smaller than TARGET_ERROR.
  kValidation = 3,  ///< PATIENCE neurons brought no better validation error.
  kMaxHidden = 4,  ///< The net has reached MAX_HIDDEN or UNIT_LIMIT.
  kBusError = 5,  ///< The memory gave an error response.
  kOutOfRegion = 6,  ///< An access lay outside the region.
  kBadPacket = 7,  ///< A packet had the wrong length.
  kAborted = 8,  ///< The host wrote ABORT.
  kPaused = 9,  ///< The host wrote PAUSE, or the net has reached PAUSE_AT.
  kStreamEnd = 10,  ///< There was only a stream, and it has ended.
};
constexpr std::string_view name(Stop code) {
  constexpr std::array kNames{
      "none",
      "score_threshold",
      "target_error",
      "validation",
      "max_hidden",
      "bus_error",
      "out_of_region",
      "bad_packet",
      "aborted",
      "paused",
      "stream_end",
  };
  return kNames.at(static_cast<std::size_t>(code));
}

/// What one run does.
enum class Stages : std::uint8_t {
  kGrow = 0,  ///< Grows a net.
  kGrowThenStream = 1,  ///< Grows a net, then keeps learning from the stream.
  kStream = 2,  ///< Only streams, on the net in memory.
};
constexpr std::string_view name(Stages code) {
  constexpr std::array kNames{
      "grow",
      "grow_then_stream",
      "stream",
  };
  return kNames.at(static_cast<std::size_t>(code));
}

/// What a schedule asks of a datapath.
enum class PassKind : std::uint8_t {
  kSolve = 0,  ///< Sets the output weights by the pseudo-inverse.
  kOutputs = 1,  ///< One epoch of descent on the output weights.
  kValidate = 2,  ///< Scores the output weights on the validation rows.
  kResiduals = 3,  ///< Writes the error of each output into the training rows.
  kSeed = 4,  ///< Fills the candidate pool with start weights.
  kCandidates = 5,  ///< One epoch of descent on every candidate.
  kInstall = 6,  ///< Freezes the winner and appends its activation to every row.
  kRecall = 7,  ///< Appends the activation of a neuron that is already frozen.
  kReceive = 8,  ///< Takes a sample from the stream into the first row.
  kAnswer = 9,  ///< Sends that row's outputs, and then learns from it.
};
constexpr std::string_view name(PassKind code) {
  constexpr std::array kNames{
      "solve",
      "outputs",
      "validate",
      "residuals",
      "seed",
      "candidates",
      "install",
      "recall",
      "receive",
      "answer",
  };
  return kNames.at(static_cast<std::size_t>(code));
}

}  // namespace cascore
