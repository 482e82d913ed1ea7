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
  kValidate = 2,  ///< Scores the net on the validation rows. Whole-net descent may score the training rows so.
  kResiduals = 3,  ///< Writes the error of each output into the training rows.
  kSeed = 4,  ///< Fills the candidate pool with start weights.
  kCandidates = 5,  ///< One epoch of descent on every candidate.
  kInstall = 6,  ///< Freezes the winner and appends its activation to every row.
  kRecall = 7,  ///< Appends the activation of a neuron that is already frozen.
  kReceive = 8,  ///< Takes a sample from the stream into the first row.
  kAnswer = 9,  ///< Sends that row's outputs, and then learns from it.
  kOpen = 10,  ///< Reads the record of whole-net descent.
  kLoad = 11,  ///< Reads a whole net into the shared weights, and adds any new neurons.
  kSave = 12,  ///< Writes the whole net and its record.
  kDecay = 13,  ///< Moves every weight of the whole net towards zero.
  kEpoch = 14,  ///< Learns each row once with every weight, and may score the validation rows meanwhile.
  kSample = 15,  ///< Takes a packet from the stream. A sample is answered, and learned with every weight.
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
      "open",
      "load",
      "save",
      "decay",
      "epoch",
      "sample",
  };
  return kNames.at(static_cast<std::size_t>(code));
}

/// The entries of the record of whole-net descent. The core writes those from `hidden` on.
enum class Field : std::uint8_t {
  kTanh = 0,  ///< 1 for tanh neurons, 0 for rectifiers.
  kLayers = 1,  ///< In a stream, the layers of hidden neurons.
  kKeptOffset = 2,  ///< Words from the current net to the kept one.
  kStepShift = 3,  ///< The step is at most 2^-n.
  kRoundEpochs = 4,  ///< Epochs in a round, before the one that settles it.
  kMaxRounds = 5,  ///< Growth ends after this many rounds.
  kPatience = 6,  ///< Or after this many without a gain, at the limit on neurons.
  kFirstNeurons = 7,  ///< Neurons that are added first.
  kProgressShift = 8,  ///< Neurons are added when a round lowers the training loss by less than 2^-n of it.
  kGainShift = 9,  ///< A round gains if it lowers the lowest loss by more than 2^-n of it.
  kLeastFall = 10,  ///< The first neurons must lower the loss by more than this, a mean.
  kInputRange = 11,  ///< Start weights from inputs lie within this, a range.
  kNeuronRange = 12,  ///< The same for those from neurons.
  kInputNoise = 13,  ///< Noise on the inputs, a range, before restraint scales it.
  kDropout = 14,  ///< Silent neurons for each 16 others, a range, before restraint scales it.
  kL1Decay = 15,  ///< What a weight from an input loses in an epoch, as a gain, before restraint scales it.
  kL2Decay = 16,  ///< The part of itself that a weight loses, likewise. In a stream, for each 128 samples.
  kHidden = 17,  ///< Neurons in the current net.
  kKeptHidden = 18,  ///< Neurons in the kept net.
  kEpochs = 19,  ///< Epochs so far. With 0 a run starts from the pseudo-inverse.
  kWorkLow = 20,  ///< Weights times rows presented: bits 31:0.
  kWorkHigh = 21,  ///< Bits 63:32.
  kRounds = 22,  ///< Rounds so far.
  kHiddenRounds = 23,  ///< Those with neurons.
  kIdleRounds = 24,  ///< Those in a row without a gain.
  kHalvings = 25,  ///< Stages of the last descent that have begun.
  kTrainingLoss = 26,  ///< The average loss of the latest round, a mean.
  kLowestLoss = 27,  ///< The loss that a round must beat to gain.
  kGap = 28,  ///< Between the validation and the training loss, smoothed.
  kValidationLoss = 29,  ///< Of the latest round.
  kLoss = 30,  ///< The lowest since neurons were added.
  kMisses = 31,  ///< The fewest misclassified validation rows since then.
  kKeptGap = 32,  ///< The `gap` of the kept net.
  kKeptValidationLoss = 33,  ///< Its `validation_loss`.
  kKeptLoss = 34,  ///< Its `loss`.
  kKeptMisses = 35,  ///< Its `misses`.
  kGuard = 36,  ///< A sample's step is below 2^-n over its squared length.
  kSamples = 37,  ///< Samples learned since the guard was reviewed.
  kEcho = 38,  ///< Over those, each error times the sign of the one before, with the fraction of a value.
  kSizes = 39,  ///< Likewise, the size of each error.
  kPositiveLow = 40,  ///< A bit for each of outputs 31:0, set if its latest error was positive.
  kPositiveHigh = 41,  ///< Outputs 62:32.
  kNegativeLow = 42,  ///< The same for negative errors.
  kNegativeHigh = 43,  ///< Outputs 62:32.
};
constexpr std::string_view name(Field code) {
  constexpr std::array kNames{
      "tanh",
      "layers",
      "kept_offset",
      "step_shift",
      "round_epochs",
      "max_rounds",
      "patience",
      "first_neurons",
      "progress_shift",
      "gain_shift",
      "least_fall",
      "input_range",
      "neuron_range",
      "input_noise",
      "dropout",
      "l1_decay",
      "l2_decay",
      "hidden",
      "kept_hidden",
      "epochs",
      "work_low",
      "work_high",
      "rounds",
      "hidden_rounds",
      "idle_rounds",
      "halvings",
      "training_loss",
      "lowest_loss",
      "gap",
      "validation_loss",
      "loss",
      "misses",
      "kept_gap",
      "kept_validation_loss",
      "kept_loss",
      "kept_misses",
      "guard",
      "samples",
      "echo",
      "sizes",
      "positive_low",
      "positive_high",
      "negative_low",
      "negative_high",
  };
  return kNames.at(static_cast<std::size_t>(code));
}

}  // namespace cascore
