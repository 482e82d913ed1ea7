#pragma once

#include <array>

#include "sw/chip/chip.h"

namespace cascore {

/// How much a chip has of something, and the logic cells that one of it costs.
struct AreaPart {
  double amount;
  double price;
};

/// The amounts follow the RTL's structure. The prices are a least-squares fit to synthesis, which
/// tests/chip/area_test.cpp repeats.
std::array<AreaPart, 13> area_parts(const Chip& chip);

/// The chip's size in iCE40 logic cells, with its multipliers built from cells too and its RAMs
/// left out. It is for comparing chips; docs/chips.md says how close it comes to synthesis.
double area_estimate(const Chip& chip);

}  // namespace cascore
