#pragma once

#include <utility>

#include "sw/learn/parameters.h"

namespace cascore {

/// The value and slope of kClipped or a later function.
std::pair<double, double> imported_function(Function function, double sum);

}  // namespace cascore
