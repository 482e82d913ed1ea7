#pragma once

#include "sw/chip/chip.h"

namespace cascore {

/// The chip's size in iCE40 logic cells, with its multipliers built from cells too and its RAMs
/// left out. It is for comparing chips; docs/chips.md says how close it comes to synthesis.
double area_estimate(const Chip& chip);

}  // namespace cascore
