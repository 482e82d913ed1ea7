#pragma once

#include <cstdint>

#include "systemc/rtl/harness.h"
#include "tb/dice.h"

/// Register tests on the pins, driven by the description. Each throws MismatchFound.
namespace cascore {

std::int64_t legal_value(const RegisterInfo& info, Dice& dice);

/// Reads every word of the register space, which must be as a reset leaves it.
void expect_reset_values(Harness& harness, const Chip& chip);

/// Posts reads and writes back to back on an idle core: to any word, with any strobes, and with
/// values in and out of range. Checks every response, and what the settings then hold.
void exercise_registers(Harness& harness, const Chip& chip, Dice& dice);

/// Makes up to `count` writes during a run, of values that an idle core would take.
void refuse_writes_while_busy(Harness& harness, const Chip& chip, int count, Dice& dice);

}  // namespace cascore
