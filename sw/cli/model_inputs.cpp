#include "sw/cli/model_inputs.h"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/run/interrupt.h"

namespace cascore {

Choices on_its_own_die(const Choices& choices, const std::string& model_path) {
  using Json = nlohmann::json;
  const bool elsewhere = choices.has("engine") && choices.applied_to({}).engine != Engine::kAnalog;
  // A pipe can be read only once, and what is wrong with a file is for load_model() to say.
  if (elsewhere || !std::filesystem::is_regular_file(model_path)) return choices;
  const Json model = Json::parse(std::ifstream(model_path), nullptr, false);
  const Json::json_pointer origin("/origin/settings");
  if (!model.is_object() || !model.contains(origin / "die")) return choices;

  std::map<std::string, std::string> die{{"engine", "analog"}};
  for (const auto& [key, value] : model[origin].items()) {
    if (is_hardware_key(key) && value.is_number()) die[key] = value.dump();
  }
  return choices.over(die);
}

std::optional<Table> next_part(TableParts& parts, const std::string& data) {
  if (asked_to_wind_down() && data != "-") return std::nullopt;
  try {
    return parts.next();
  } catch (const InputError&) {
    // Ctrl-C can cut the last row short.
    if (asked_to_wind_down()) return std::nullopt;
    throw;
  }
}

}  // namespace cascore
