#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sw/chip/chip.h"

namespace cascore {

struct SourceFile {
  std::string_view path;  ///< From the root of the project.
  std::string_view text;
};

/// The RTL, and what is needed to wrap it as a Core, as they were when the program was built.
std::span<const SourceFile> embedded_sources();
std::string_view verilator_options();

/// The macros that make the RTL into this chip, as lines of SystemVerilog.
std::string chip_macros(const Chip& chip);

/// Writes the RTL of one chip, which then needs no macros, and its file list `files.f`. It leaves a
/// file alone that is already right, and refuses to replace any other. Throws InputError.
void write_rtl(const Chip& chip, const std::filesystem::path& folder);

}  // namespace cascore
