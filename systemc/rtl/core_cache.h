#pragma once

#include "sw/chip/chip.h"
#include "systemc/rtl/core.h"

namespace cascore {

using PluginEntry = Core* (*)(int power_up_seed);

/// Loads the Verilated core of any chip from the user's cache, `$XDG_CACHE_HOME/cascore` or
/// `~/.cache/cascore`. The first use of a chip builds it there, which needs Verilator, make and a
/// C++ compiler, and says so on standard error. Throws InputError.
PluginEntry cached_core_factory(const Chip& chip);

}  // namespace cascore
