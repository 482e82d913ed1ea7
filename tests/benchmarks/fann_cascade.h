#pragma once

#include "sw/data/problem.h"

namespace cascore {

struct FannRun {
  double seconds = 0;
  double neurons = 0;
  double test_error = 0;
};

/// Grows a net in libfann with a pool like ours: 8 tanh candidates of steepness 1. Outputs are
/// tanh, or linear for a regression. It ends at `most_neurons`, or when every output is within 0.4
/// of the range of a class's target.
FannRun grow_in_fann(const Prepared& rows, int most_neurons, unsigned seed);

}  // namespace cascore
