#pragma once

#include "tb/random_case.h"

namespace cascore {

/// Every feature and number format of `base`, with two lanes and capacities that short jobs reach.
Chip reduced_chip();

/// The cases for that chip, from 0 on. The first eight are directed, and each returns a net that
/// has grown. The rest are random, and shorter than those of `cascore verify --random`, because a
/// netlist is slow; more of them are disturbed or have faint targets.
RandomCase netlist_case(int number);

}  // namespace cascore
