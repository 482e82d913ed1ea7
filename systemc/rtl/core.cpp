#include "systemc/rtl/core.h"

#include <Vbase.h>
#ifdef CASCORE_ALL_CHIPS
#include <Vtiny.h>
#include <Vwide.h>
#endif

#include "sw/chip/chip.h"
#include "systemc/rtl/core_cache.h"
#include "systemc/rtl/verilated_core.h"

namespace cascore {

std::unique_ptr<Core> make_core(const Chip& chip, int power_up_seed) {
  if (same_design(chip, kBaseChip)) return VerilatedCore<Vbase>::make(power_up_seed);
#ifdef CASCORE_ALL_CHIPS
  if (same_design(chip, kTinyChip)) return VerilatedCore<Vtiny>::make(power_up_seed);
  if (same_design(chip, kWideChip)) return VerilatedCore<Vwide>::make(power_up_seed);
#endif
  return std::unique_ptr<Core>(cached_core_factory(chip)(power_up_seed));
}

}  // namespace cascore
