#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sw/base/output_file.h"
#include "sw/cli/commands.h"
#include "sw/cli/console.h"
#include "sw/cli/model_inputs.h"
#include "sw/cli/predictions.h"
#include "sw/cli/run_files.h"
#include "sw/cli/summary.h"
#include "sw/data/read_table.h"
#include "sw/run/interrupt.h"
#include "sw/run/run_json.h"
#include "tb/wave_file.h"

namespace cascore {
namespace {

void check_files(const StreamCommand& command) {
  FileClaims claims;
  claims.reads_data(command.data);
  // The adapted model may replace the one that it came from.
  if (command.adapted_model) claims.writes(*command.adapted_model);
  claims.reads(command.model);
  claims.reads(command.choices.applied_to({}).design.label);
  if (command.predictions) claims.writes(*command.predictions);
  if (command.watch.wave) {
    claims.writes(command.watch.wave->path);
    claims.writes(WaveFile::layout_path(command.watch.wave->path));
  }
}

/// Ctrl-C ends the stream as the end of the file would.
StreamResult stream_rows(const StreamCommand& command, const Model& model, const Settings& settings,
                         std::FILE* predictions, NoteBoard& notes) {
  defer_interrupts(true);
  TableParts parts(command.data, command.read);
  ProgressLine progress(true);
  const auto next_rows = [&]() -> std::optional<Table> {
    std::optional<Table> part = next_part(parts, command.data);
    if (part) notes.post_all(part->notes);
    return part;
  };
  const auto on_answers = [&](const RowMatrix& outputs, const StreamScore& score) {
    if (predictions != nullptr)
      std::fputs(prediction_lines(model.encoding, outputs).c_str(), predictions);
    if (!progress.is_due()) return;
    progress.show(fmt::format("{} samples, running error {:.4g}", score.samples,
                              score.stream.error(model.encoding.task).value_or(0)));
  };

  if (predictions != nullptr) std::fputs(prediction_heading(model.encoding).c_str(), predictions);
  return run_stream(model, settings, command.watch, {next_rows, true, on_answers},
                    [](const Progress& /*progress*/) { throw_if_interrupted(); });
}

}  // namespace

ExitStatus StreamCommand::execute() const {
  check_files(*this);
  Choices chosen = on_its_own_die(choices, model);
  if (watch.verify && !chosen.has("engine")) chosen.set("engine", "rtl");
  const Settings settings = stream_settings(chosen);
  Model loaded = load_model(model);
  loaded.encoding.clamps |= settings.formats().has_value();
  Notes loading;
  loaded.network = network_on(settings, loaded, model, loading);
  NoteBoard notes;
  notes.post_all(loading);

  StreamResult result;
  const auto stream = [&](std::FILE* file) {
    result = stream_rows(*this, loaded, settings, file, notes);
  };
  predictions ? write_file(*predictions, stream) : stream(nullptr);
  std::ranges::copy(result.score.counts.describe("the stream"), std::back_inserter(result.notes));
  notes.post_all(result.notes);

  nlohmann::ordered_json run = to_json(result, loaded.encoding);
  run["files"] = nlohmann::ordered_json::object();
  if (predictions) run["files"]["answers"] = *predictions;
  if (adapted_model && result.outcome) {
    save_model(*adapted_model, {loaded.encoding, result.outcome->network},
               {{"streamed_samples", result.score.samples}, {"settings", run["settings"]}});
    run["files"]["model"] = *adapted_model;
  }
  add_watch_results(run, result, watch, replay_words);
  if (json) {
    print(json_line(run));
  } else {
    print(result.mismatch ? describe_mismatch(run) : describe_stream(data, run));
  }
  if (result.mismatch) return kMismatchOrFault;
  return asked_to_wind_down() ? kInterrupted : kDone;
}

}  // namespace cascore
