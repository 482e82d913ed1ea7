#pragma once

#include <string>

#include "sw/model/model.h"

namespace cascore {

/// A floating-point shortcut net with the scaling in its weights. fann_run() takes the encoding's
/// network_inputs() in the user's units, and gives the scores, or the targets in their units.
/// Throws InputError if single precision cannot hold a weight, or a column with its offset.
std::string to_fann(const Model& model);

}  // namespace cascore
