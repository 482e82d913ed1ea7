#pragma once

#include "sw/model/fann_file.h"
#include "sw/model/model.h"

namespace cascore {

/// A floating-point regression model with the same outputs. Its columns are those of a FANN data
/// file. Throws InputError if a weight overflows.
Model import_fann(const FannNet& net);

}  // namespace cascore
