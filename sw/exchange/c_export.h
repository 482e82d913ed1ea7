#pragma once

#include <string>

#include "sw/model/model.h"

namespace cascore {

/// A C file that predicts like the chip, and whose names all start with `name`. The net must be in
/// a chip's formats. Throws InputError if `name` is not an identifier.
std::string to_c(const Model& model, const std::string& name);

}  // namespace cascore
