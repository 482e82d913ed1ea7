#pragma once

#include <cstdint>

#include "app/experiment/experiment.h"
#include "app/run/run.h"
#include "sw/data/problem.h"

namespace cascore {

struct BackpropResult {
  int epochs = 0;
  Errors errors;
  double seconds = 0;
};

/// The baseline: FANN's sample-by-sample back-propagation on one layer of tanh neurons. Returns the
/// errors of the epoch that did best on the validation rows or, without any, on the training rows.
BackpropResult learn_by_backprop(const BackpropSpec& spec, const Prepared& prepared,
                                 std::uint64_t seed);

}  // namespace cascore
