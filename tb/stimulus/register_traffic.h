#pragma once

#include <cstdint>

#include "sw/chip/program.h"
#include "systemc/rtl/harness.h"
#include "tb/stimulus/dice.h"

/// Register tests on the pins, driven by the description. Each throws MismatchFound.
namespace cascore {

std::int64_t legal_value(const RegisterInfo& info, Dice& dice);

/// Reads every word of the register space, which must be as a reset leaves it.
void expect_reset_values(Harness& harness, const Chip& chip);

/// Reads every setting but RANDOM_STATE, which a run advances, and every unmapped word.
void expect_settings(Harness& harness, const Chip& chip, const RegisterValues& settings);

/// Resets an idle core, writes one setting, and reads every word: only that one may have changed.
/// It does so for each setting.
void write_each_setting_alone(Harness& harness, const Chip& chip, Dice& dice);

/// Offers each register of an idle core every value that is one bit, or a power of two, away from
/// an end of its range. It must take and hold just those within the range.
void walk_ranges(Harness& harness, const Chip& chip);

/// Posts reads and writes back to back on an idle core: to any word, with any strobes, and with
/// values in and out of range. Checks every response, and what the settings then hold.
void exercise_registers(Harness& harness, const Chip& chip, Dice& dice);

/// Writes START and CLEAR to a core whose run will outlast them.
void refuse_commands_while_busy(Harness& harness);

/// Makes up to `count` writes during a run, of values that an idle core would take.
void refuse_writes_while_busy(Harness& harness, const Chip& chip, int count, Dice& dice);

}  // namespace cascore
