#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "sw/base/input_error.h"
#include "sw/chip/area.h"
#include "systemc/rtl/rtl_sources.h"

namespace cascore {

ExitStatus ChipCommand::execute() const {
  for (const std::string& key : setting_keys()) {
    if (choices.has(key) && key != "chip" && !is_chip_parameter(key)) {
      throw InputError(key + " is a setting of a run, not a parameter of a chip");
    }
  }
  const Chip chip = choices.applied_to({}).chip;
  if (rtl_folder) write_rtl(chip, *rtl_folder);

  nlohmann::ordered_json object;
  std::string chip_file;
  for (const ChipParameter& parameter : kChipParameters) {
    object[std::string(parameter.name)] = chip.*parameter.field;
    chip_file += fmt::format("{} = {}\n", parameter.name, chip.*parameter.field);
  }
  const auto area = std::lround(area_estimate(chip));
  object["area_estimate"] = area;
  print(json ? object.dump() + "\n"
             : fmt::format("# About {} logic cells, multipliers included.\n{}", area, chip_file));
  return kDone;
}

}  // namespace cascore
