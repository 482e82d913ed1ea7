#pragma once

#include <algorithm>

#include "sw/chip/generated/description.h"
#include "sw/learn/formats.h"

namespace cascore {

constexpr Formats formats_of(const Chip& chip) {
  return {.value = {chip.value_bits, chip.value_fraction},
          .weight = {chip.weight_bits, chip.weight_fraction},
          .table_bits = chip.table_bits,
          .forward_weight_bits = chip.forward_weight_bits};
}

static_assert(Formats::mean() == Format{Chip::mean_bits(), Chip::mean_fraction()});

constexpr RegisterInfo register_info(const Chip& chip, Reg reg) {
  const auto registers = registers_of(chip);
  return *std::ranges::find_if(registers,
                               [reg](const RegisterInfo& info) { return info.reg == reg; });
}

/// Whether two chips differ in no more than their names.
constexpr bool same_design(Chip one, const Chip& other) {
  one.name = other.name;
  return one == other;
}

/// The most words that the memory port can reach.
constexpr std::int64_t addressable_words(const Chip& chip) {
  return std::int64_t{1} << chip.address_bits();
}

}  // namespace cascore
