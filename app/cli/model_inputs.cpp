#include "app/cli/model_inputs.h"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"

namespace cascore {

namespace {

/// The settings that a model was learned with, if that was on a die; otherwise null.
nlohmann::json settings_of_die(const std::string& model_path) {
  using Json = nlohmann::json;
  // A pipe can be read only once, and what is wrong with a file is for load_model() to say.
  if (!std::filesystem::is_regular_file(model_path)) return {};
  const Json model = Json::parse(std::ifstream(model_path), nullptr, false);
  const Json::json_pointer origin("/origin/settings");
  return model.is_object() && model.contains(origin / "die") ? model[origin] : Json();
}

}  // namespace

void note_if_tuned_to_a_die(const std::string& model_path) {
  const nlohmann::json settings = settings_of_die(model_path);
  if (settings.is_null() || settings.value("learning", nlohmann::json()) == "downloaded") return;
  tell_note(model_path +
            " has learned to cancel the errors of one analog die, and answers worse without "
            "them; train it on --engine tlm for any other use");
}

Choices on_its_own_die(const Choices& choices, const std::string& model_path) {
  if (choices.has("engine") && choices.applied_to({}).engine != Engine::kAnalog) {
    note_if_tuned_to_a_die(model_path);
    return choices;
  }
  const nlohmann::json settings = settings_of_die(model_path);
  if (settings.is_null()) return choices;

  std::map<std::string, std::string> die{{"engine", "analog"}};
  for (const auto& [key, value] : settings.items()) {
    if (is_hardware_key(key) && value.is_number()) die[key] = value.dump();
  }
  return choices.over(die);
}

void check_for_targets(const Encoding& encoding, const Table& table, bool must_learn,
                       NoteBoard& notes) {
  if (!encoding.columns_in(table).targets.empty()) return;
  const std::string lack = fmt::format("{}: the model's target column {} is missing", table.source,
                                       excerpt(encoding.targets[0].name));
  // As many columns as in training: one of them is the target under another name.
  if (must_learn && table.columns.size() >= encoding.table_width) {
    throw InputError(lack + ", so nothing could be learned; correct the header");
  }
  notes.post(lack + ", so such rows are answered but not learned");
}

}  // namespace cascore
