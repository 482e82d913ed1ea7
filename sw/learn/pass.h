#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace cascore {

/// The jobs that a schedule asks of a datapath. The values are those of the PASS register.
enum class PassKind : std::uint8_t {
  kSolve,       ///< Sets the output weights by the pseudo-inverse.
  kOutputs,     ///< One epoch of descent on the output weights.
  kValidate,    ///< Scores the output weights on the validation rows.
  kResiduals,   ///< Writes the error of each output into the training rows.
  kSeed,        ///< Fills the candidate pool with start weights.
  kCandidates,  ///< One epoch of descent on every candidate.
  kInstall,     ///< Freezes the winner and appends its activation to every row.
};

/// Why a run ended. The values are those of the STOP register.
enum class Stop : std::uint8_t {
  kNone,
  kScoreThreshold,
  kTargetError,
  kValidation,
  kMaxHidden,
  kBusError,
  kOutOfRegion,
};

std::string_view name(PassKind kind);
std::string_view name(Stop stop);

/// One job for a datapath. An epoch scores the weights in one buffer and writes their successors
/// to another, so the schedule can still keep exactly the weights that were scored.
struct Pass {
  PassKind kind = PassKind::kSolve;
  int hidden = 0;  ///< Neurons installed so far.
  int units = 0;   ///< The bias, the inputs and the installed neurons.
  int fan_in = 0;  ///< The leading units that a candidate sees.
  int output_buffer = 0;
  int next_output_buffer = 0;
  int pool_buffer = 0;
  int winner = 0;
  bool fresh = false;   ///< The first epoch of a descent: step sizes start anew.
  bool scored = false;  ///< A candidate epoch that also measures each candidate's error.
  std::uint32_t random_state = 0;
};

/// What a pass tells the schedule.
struct PassResult {
  double error = 0;     ///< Mean squared error, summed over the outputs; of a pool, the lowest.
  bool missed = false;  ///< Some output is at least the score threshold from its target.
  int winner = 0;
  std::uint32_t random_state = 0;
  std::uint64_t saturations = 0;
};

/// A *mean* is a sum over rows divided by the next power of two above their number, so that the
/// chip needs no divider. This gives the exponent.
constexpr int mean_shift(int rows) { return std::bit_width(static_cast<unsigned>(rows)); }

/// The mean of a 1 in each row: the factor from a plain average to a mean.
constexpr double mean_of_one(int rows) {
  return rows / static_cast<double>(std::int64_t{1} << mean_shift(rows));
}

}  // namespace cascore
