#pragma once

#include <cstdint>

#include "sw/learn/pass.h"

namespace cascore {

/// The log entry of one installed neuron.
struct Recruit {
  Candidate candidate;
  double score = 0;  ///< What won it the place: the fall in the mean error, or its covariance.
  std::int64_t epoch = 0;
};

/// The net to return: a neuron count, and the buffer with the output weights that were scored.
struct BestNet {
  int hidden = 0;
  int buffer = 0;
  double validation_error = 0;
};

/// A glimpse of a run in progress.
struct Progress {
  int hidden = 0;
  std::int64_t epochs = 0;
  double train_error = 0;  ///< See error_scale().
};

}  // namespace cascore
