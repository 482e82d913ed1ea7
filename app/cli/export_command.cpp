#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/model_inputs.h"
#include "app/cli/run_files.h"
#include "app/run/stream_run.h"
#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/data/cell_text.h"
#include "sw/exchange/c_export.h"
#include "sw/exchange/fann_export.h"

namespace cascore {
namespace {

bool has_any(const Choices& choices) {
  return std::ranges::any_of(setting_keys(), [&](const auto& key) { return choices.has(key); });
}

/// A FANN net has no names, so the user is told the order.
std::string order_of(std::string_view what, std::vector<std::string> names) {
  std::ranges::transform(names, names.begin(), excerpt);
  return fmt::format("the net's {} are {}", what, fmt::join(names, ", "));
}

std::string export_fann(const Model& model, Notes& notes) {
  const Encoding& encoding = model.encoding;
  std::vector<std::string> inputs;
  for (const NetworkInput& input : encoding.network_inputs()) inputs.push_back(input.name);
  notes.push_back(order_of("inputs", inputs));
  if (encoding.task == Task::kRegress) {
    notes.push_back(order_of("outputs", encoding.decoded_names()));
  } else if (encoding.output_count() > 1) {
    notes.push_back(order_of("outputs", encoding.classes) + "; the largest wins");
  } else {
    notes.push_back(fmt::format("an output above 0 means {}, and any other {}",
                                excerpt(encoding.classes[1]), excerpt(encoding.classes[0])));
  }
  if (model.network.formats) {
    notes.emplace_back("FANN does not round like the chip: it answers as `predict --engine float`");
  }
  return to_fann(model);
}

std::string export_for_chip(const ExportCommand& command, Model model, Notes& notes) {
  const Settings settings = stream_settings(command.choices);
  if (!settings.formats()) throw InputError("only --format fann is in floating point");
  // Unless told otherwise, C keeps the arithmetic that the model was learned in.
  const std::optional<Formats> learned_in = model.network.formats;
  if (command.format == "memory" || !learned_in || has_any(command.choices)) {
    model = model_on(settings, model, command.model, notes);
  }
  if (model.network.formats != learned_in) {
    notes.emplace_back(
        "the model was rounded for the chip; `predict --engine fixed` shows the cost");
  }
  if (command.format == "c") return to_c(model, command.name.value_or("model"));
  const MemoryImage image =
      memory_image(model, answer_settings(command.choices, model.network, false), notes);
  notes.push_back(fmt::format("the image needs {} bytes of memory", image.bytes()));
  return to_text(image);
}

}  // namespace

ExitStatus ExportCommand::execute() const {
  if (name && format != "c") throw InputError("--name is only for --format c");
  if (format == "fann" && has_any(choices)) {
    throw InputError("a FANN net does not depend on a chip; leave out --chip and --set");
  }
  const bool to_file = output && *output != "-";
  FileClaims claims;
  claims.reads(model);
  for (const std::string& file : choices.files()) claims.reads(file);
  if (to_file) claims.writes(*output);

  const Model loaded = load_model(model);
  note_if_tuned_to_a_die(model);
  Notes notes;
  const std::string text =
      format == "fann" ? export_fann(loaded, notes) : export_for_chip(*this, loaded, notes);
  to_file ? write_file(*output, text) : print(text);
  NoteBoard().post_all(notes);
  return kDone;
}

}  // namespace cascore
