#pragma once

#include <bit>
#include <cstdint>

#include "sw/learn/parameters.h"

namespace cascore {

constexpr bool is_fault(Stop stop) { return stop >= Stop::kBusError && stop <= Stop::kAborted; }

/// One candidate of the pool, or the frozen neuron that it became.
struct Candidate {
  int index = 0;   ///< Its place in the pool.
  int source = 0;  ///< Counted from 1; 0 for a single neuron.
  int fan_in = 0;  ///< The leading units that it sees.

  bool operator==(const Candidate&) const = default;
};

/// What a datapath is to do next. An epoch scores the weights in one buffer and writes their
/// successors to another, so the schedule can still keep exactly the weights that were scored.
struct Pass {
  PassKind kind = PassKind::kSolve;
  int hidden = 0;  ///< Neurons installed so far.
  int units = 0;   ///< The bias, the inputs and the installed neurons.
  int fan_in = 0;  ///< The leading units that a candidate sees.
  int output_buffer = 0;
  int next_output_buffer = 0;
  int pool_buffer = 0;
  Candidate neuron{};      ///< What is installed or recalled.
  bool fresh = false;      ///< The first update of these weights: the rule has no history.
  bool scored = false;     ///< A candidate epoch that also measures each candidate's error.
  bool streaming = false;  ///< The pass is about one sample, not about all the rows.
  bool learns = false;     ///< That sample came with its targets.
  std::uint32_t random_state = 0;
};

/// What a pass tells the schedule.
struct PassResult {
  /// The mean squared error, summed over the outputs. Of a pool it is the lowest, where a
  /// covariance score counts as a negative error.
  double error = 0;
  bool missed = false;  ///< Some output is at least the score threshold from its target.
  Candidate winner;
  bool ended = false;  ///< The stream had no more samples.
  bool learns = false;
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

/// The factor from a plain average to a run's training error, and to its error criterion.
constexpr double error_scale(const Parameters& parameters) {
  return parameters.whole_net ? 1 : mean_of_one(parameters.shape.train_rows);
}

}  // namespace cascore
