#include "systemc/rtl/rtl_sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>

#include "sw/base/input_error.h"
#include "sw/base/output_file.h"

namespace cascore {

std::string chip_macros(const Chip& chip) {
  std::string lines;
  for (const ChipParameter& parameter : kChipParameters) {
    std::string macro(parameter.name);
    std::ranges::transform(macro, macro.begin(), [](char letter) { return std::toupper(letter); });
    lines += fmt::format("`define CASCORE_{} {}\n", macro, chip.*parameter.field);
  }
  return lines;
}

void write_rtl(const Chip& chip, const std::filesystem::path& folder) {
  constexpr std::string_view kPrefix = "rtl/";
  std::map<std::filesystem::path, std::string> missing;
  for (const auto& [name, source] : embedded_sources()) {
    if (!name.starts_with(kPrefix)) continue;
    const std::filesystem::path path = folder / name.substr(kPrefix.size());
    const std::string text =
        (name.ends_with(".svh") ? chip_macros(chip) : "") + std::string(source);
    std::ifstream file(path);
    if (!file) {
      missing[path] = text;
    } else if (std::string(std::istreambuf_iterator<char>(file), {}) != text) {
      throw InputError(fmt::format(
          "{} exists and differs; choose another folder, or empty this one", path.string()));
    }
  }
  for (const auto& [path, text] : missing) {
    std::error_code reported_below;
    std::filesystem::create_directories(path.parent_path(), reported_below);
    write_file(path, text);
  }
}

}  // namespace cascore
