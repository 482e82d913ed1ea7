#pragma once

#include <cstddef>

#include "sw/model/model.h"

/// Whole-net descent follows a stream further than the training rows went: into columns that were
/// constant, and to targets beyond their range.
namespace cascore {

/// The model as such a stream needs it. Its constant columns become inputs with weights of zero, as
/// long as it then has at most `most_inputs`.
Model opened_for_stream(Model model, std::size_t most_inputs);

/// The model with the net that a stream has made of it. The encoding takes over what the stream
/// did to the ranges of its columns, and those that stayed constant are no inputs again.
Model after_stream(Model model, Network network);

}  // namespace cascore
