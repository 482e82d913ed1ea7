#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sw/chip/chip.h"
#include "sw/chip/layout.h"
#include "sw/learn/parameters.h"

namespace cascore {

/// A value for each word of the register map.
class RegisterValues {
 public:
  constexpr std::int64_t& operator[](Reg reg) { return values_[static_cast<unsigned>(reg) / 4]; }
  constexpr std::int64_t operator[](Reg reg) const {
    return values_[static_cast<unsigned>(reg) / 4];
  }

 private:
  std::array<std::int64_t, kRegisterWords> values_{};
};

/// All that the host writes before START.
struct Program {
  Parameters parameters;
  Layout layout;
  std::int64_t region_page = 0;
  std::int64_t region_pages = 0;

  /// The program for a packed region that starts at a page of the chip's address space.
  static Program at_page(std::int64_t page, const Parameters& parameters);
  static Program at_page(std::int64_t page, const Parameters& parameters, const Layout& layout);
};

/// Rounds real parameters to their registers' formats. It does not check their range.
RegisterValues encode(const Program& program, const Chip& chip);
/// The settings of whole-net descent that are in its record, not in registers, come back as zero.
Program decode(const RegisterValues& values, const Chip& chip);

/// The first setting whose value the chip would refuse.
std::optional<RegisterInfo> first_out_of_range(const RegisterValues& values, const Chip& chip);

/// The parameters as the chip will see them. The reference must run on these.
Parameters quantise(const Parameters& parameters, const Chip& chip);

/// Makes each first step that is not zero at least one unit of a weight's last place.
void raise_steps(Parameters& parameters, const Chip& chip);

}  // namespace cascore
