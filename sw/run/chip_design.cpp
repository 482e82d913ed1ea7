#include "sw/run/chip_design.h"

#include <fmt/format.h>
#include <strings.h>
#include <toml++/toml.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <vector>

#include "sw/base/input_error.h"
#include "sw/data/line_reader.h"

namespace cascore {
namespace {

const Chip* find_named(std::string_view name) {
  const auto* found = std::ranges::find(kNamedChips, name, &Chip::name);
  return found != kNamedChips.end() ? found : nullptr;
}

std::string parameter_names() {
  std::vector<std::string_view> names;
  std::ranges::transform(kChipParameters, std::back_inserter(names), &ChipParameter::name);
  return fmt::format("{}", fmt::join(names, ", "));
}

void read_entry(std::string_view key, const toml::node& value, ChipDesign& design) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(
        fmt::format("{}, line {}: {}", design.label, value.source().begin.line, cause));
  };
  if (key == "like") {
    const Chip* like = find_named(value.value_or(""));
    if (like == nullptr) refuse(R"(like must be "tiny", "base" or "wide")");
    design.like = *like;
    return;
  }
  const auto* parameter = std::ranges::find(kChipParameters, key, &ChipParameter::name);
  if (parameter == kChipParameters.end()) {
    refuse(fmt::format("a chip has no parameter '{}'; it has: like, {}", key, parameter_names()));
  }
  const bool is_switch = value.is_boolean() && parameter->greatest == 1;
  const double number = is_switch ? value.value_or(0) : value.value_or(-1.0);
  if (number != std::trunc(number) || number < parameter->least || number > parameter->greatest) {
    refuse(fmt::format("{} must be a whole number from {} to {}", key, parameter->least,
                       parameter->greatest));
  }
  design.changes[std::string(key)] = static_cast<int>(number);
}

}  // namespace

bool is_chip_parameter(std::string_view name) {
  return std::ranges::count(kChipParameters, name, &ChipParameter::name) > 0;
}

ChipDesign ChipDesign::named(const std::string& name_or_file) {
  if (const Chip* chip = find_named(name_or_file)) return {name_or_file, *chip, {}};
  if (strcasecmp(std::filesystem::path(name_or_file).extension().c_str(), ".toml") != 0) {
    throw InputError(
        fmt::format("chip is '{}', and must be tiny, base, wide or a .toml file", name_or_file));
  }
  ChipDesign design{name_or_file, kBaseChip, {}};
  std::ifstream file(name_or_file, std::ios::binary);
  if (!file) {
    throw InputError(
        fmt::format("{}: cannot open: {}", name_or_file, std::generic_category().message(errno)));
  }
  try {
    const toml::table table = toml::parse(LineReader(file, name_or_file).rest());
    if (table.empty()) throw InputError(name_or_file + R"( is empty; start it with like = "base")");
    for (const auto& [key, value] : table) read_entry(key.str(), value, design);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}, line {}: {}", name_or_file, error.source().begin.line,
                                 error.description()));
  }
  return design;
}

Chip ChipDesign::chip() const {
  Chip chip = like;
  if (changes.empty()) return chip;
  chip.name = "custom";
  for (const ChipParameter& parameter : kChipParameters) {
    const auto change = changes.find(std::string(parameter.name));
    if (change != changes.end()) chip.*parameter.field = change->second;
  }

  const auto follow = [this](const std::string& name, int& parameter, int value) {
    if (!changes.contains(name)) parameter = value;
  };
  follow("forward_weight_bits", chip.forward_weight_bits, chip.weight_bits);
  // The fewer bits a multiplier sees, the fewer of them can be spent on range.
  follow("weight_fraction", chip.weight_fraction,
         chip.weight_bits - std::clamp(chip.forward_weight_bits / 2, 3, 6));
  follow("value_fraction", chip.value_fraction, std::min(chip.value_bits - 3, like.value_fraction));
  follow("table_bits", chip.table_bits, std::min(like.table_bits, chip.value_fraction + 2));
  follow("whole_net", chip.whole_net, chip.weight_bits >= 8 ? like.whole_net * chip.streams : 0);
  follow("words", chip.words, chip.whole_net != 0 ? std::gcd(chip.lanes, like.words) : 1);
  const auto deep_enough =
      std::bit_ceil(static_cast<unsigned>(chip.max_units() + chip.max_outputs + 1));
  follow("lane_depth", chip.lane_depth, std::max(like.lane_depth, static_cast<int>(deep_enough)));

  for (const ChipRule& rule : rules_of(chip)) {
    if (rule.holds) continue;
    throw InputError(fmt::format("this chip ({}) cannot work: {}, so it needs {}", label,
                                 rule.reason, rule.rule));
  }
  return chip;
}

}  // namespace cascore
