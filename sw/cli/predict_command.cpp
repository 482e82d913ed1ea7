#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sw/cli/commands.h"
#include "sw/cli/console.h"
#include "sw/cli/model_inputs.h"
#include "sw/cli/predictions.h"
#include "sw/data/read_table.h"
#include "sw/run/stream_run.h"

namespace cascore {
namespace {

constexpr Eigen::Index kRowsAtOnce = 4096;

/// Loads the net over the bus, and sends the rows as samples that are not learned.
RowMatrix answers_of_chip(const Model& model, const Settings& settings, const Table& table) {
  RowMatrix outputs;
  std::optional<Table> unsent = table;
  run_stream(
      model, settings, {},
      {.next_rows = [&] { return std::exchange(unsent, std::nullopt); },
       .learns = false,
       .on_answers = [&](const RowMatrix& all, const StreamScore& /*score*/) { outputs = all; }});
  return outputs;
}

std::string describe_error(const Encoding& encoding, double error) {
  return encoding.task == Task::kClassify ? fmt::format("{:.2f}% misclassified", 100 * error)
                                          : fmt::format("an RMSE of {:.6g}", error);
}

std::string cost_of_rounding(const Encoding& encoding, const RowMatrix& before,
                             const RowMatrix& after, const Answers& answers) {
  std::string cost;
  if (encoding.task == Task::kClassify) {
    int changed = 0;
    for (Eigen::Index row = 0; row < before.rows(); ++row) {
      changed += encoding.decode_class(before, row) != encoding.decode_class(after, row) ? 1 : 0;
    }
    cost = fmt::format("changes the class of {} of {} rows", changed, before.rows());
  } else {
    double largest = 0;
    for (Eigen::Index output = 0; output < before.cols(); ++output) {
      const double scaled = (before.col(output) - after.col(output)).cwiseAbs().maxCoeff();
      largest = std::max(largest, scaled * encoding.targets[output].map.spread);
    }
    cost = fmt::format("moves a prediction by {:.3g} at most", largest);
  }
  const std::optional<double> error = encoding.error(before, answers);
  return "rounding the model for the chip " + cost +
         (error ? "; before that it had " + describe_error(encoding, *error) : "");
}

}  // namespace

ExitStatus PredictCommand::execute() const {
  const Choices chosen = on_its_own_die(choices, model);
  const Settings settings = stream_settings(chosen);
  // Unless told otherwise, a model runs in the arithmetic that it was learned in.
  const bool moves = chosen.has("engine") || chosen.has("chip");
  Model saved = load_model(model);
  saved.encoding.clamps |= moves && settings.formats();
  const Encoding& encoding = saved.encoding;
  const Table table = load_table(data, read);
  const EncodedRows rows = encoding.encode(table);
  Notes notes = table.notes;
  std::ranges::copy(rows.counts.describe(table.source), std::back_inserter(notes));

  const Model loaded{encoding, moves ? network_on(settings, saved, model, notes) : saved.network};
  const RowMatrix outputs = chosen.has("engine") && settings.has_cycles()
                                ? answers_of_chip(loaded, settings, table)
                                : evaluate(loaded.network, rows.samples.inputs);

  if (loaded.network.formats && loaded.network.formats != saved.network.formats) {
    notes.push_back(cost_of_rounding(encoding, evaluate(saved.network, rows.samples.inputs),
                                     outputs, rows.answers));
  }
  if (const auto error = encoding.error(outputs, rows.answers)) {
    notes.push_back("the rows with a target have " + describe_error(encoding, *error));
  }
  print(prediction_heading(encoding));
  for (Eigen::Index first = 0; first < outputs.rows(); first += kRowsAtOnce) {
    print(prediction_lines(
        encoding, outputs.middleRows(first, std::min(kRowsAtOnce, outputs.rows() - first))));
  }
  NoteBoard().post_all(notes);
  return kDone;
}

}  // namespace cascore
