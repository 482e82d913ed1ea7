#pragma once

#include <string>

#include "sw/data/encoding.h"

namespace cascore {

/// The CSV of a model's answers. A classification also shows its outputs: near 1 or more speaks for
/// a class, and near -1 or less against it.
std::string prediction_heading(const Encoding& encoding);
std::string prediction_lines(const Encoding& encoding, const RowMatrix& outputs);

}  // namespace cascore
