#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sw/chip/chip.h"

namespace cascore {

/// A chip as a user describes it: a named one, and the parameters that differ.
struct ChipDesign {
  std::string label{kBaseChip.name};  ///< The name or the file, as given.
  Chip like = kBaseChip;
  std::map<std::string, int> changes;

  /// A named chip, or a chip file. Throws InputError.
  static ChipDesign named(const std::string& name_or_file);

  /// Fractions, the table and the lanes' depth follow the widths and capacities, unless they are
  /// among the changes. Throws InputError, with the reason, for a chip that cannot work.
  [[nodiscard]] Chip chip() const;
};

bool is_chip_parameter(std::string_view name);

}  // namespace cascore
