#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/model_inputs.h"
#include "app/cli/predictions.h"
#include "app/cli/run_files.h"
#include "app/run/stream_run.h"
#include "sw/base/input_error.h"
#include "sw/run/row_feed.h"

namespace cascore {
namespace {

constexpr std::size_t kRowsAtOnce = 4096;

std::string describe_error(const Encoding& encoding, double error) {
  return encoding.task == Task::kClassify ? fmt::format("{:.2f}% misclassified", 100 * error)
                                          : fmt::format("an RMSE of {:.6g}", error);
}

/// What rounding a model for the chip does to its answers.
class CostOfRounding {
 public:
  explicit CostOfRounding(const Model& exact) : exact_(exact) {}

  void add(const EncodedRows& rows, const RowMatrix& after) {
    const Encoding& encoding = exact_.encoding;
    const RowMatrix before = evaluate(exact_.network, rows.samples.inputs);
    score_.add(encoding, rows, before);
    if (encoding.task == Task::kClassify) {
      for (Eigen::Index row = 0; row < before.rows(); ++row) {
        changed_ += encoding.decode_class(before, row) != encoding.decode_class(after, row) ? 1 : 0;
      }
      return;
    }
    for (Eigen::Index output = 0; output < before.cols(); ++output) {
      const double scaled = (before.col(output) - after.col(output)).cwiseAbs().maxCoeff();
      largest_move_ = std::max(largest_move_, scaled * encoding.targets[output].map.spread);
    }
  }

  [[nodiscard]] std::string describe() const {
    const Encoding& encoding = exact_.encoding;
    const std::optional<double> error = score_.stream.error(encoding.task);
    return "rounding the model for the chip " +
           (encoding.task == Task::kClassify
                ? fmt::format("changes the class of {} of {} rows", changed_, score_.samples)
                : fmt::format("moves a prediction by {:.3g} at most", largest_move_)) +
           (error ? "; before that it had " + describe_error(encoding, *error) : "");
  }

 private:
  const Model& exact_;
  StreamScore score_;
  std::int64_t changed_ = 0;
  double largest_move_ = 0;
};

Calibration calibration_of(const Model& model, NoteBoard& notes) {
  if (model.encoding.task != Task::kClassify) {
    throw InputError("--probabilities is for classes, and this model is a regression");
  }
  if (!model.calibration) {
    notes.post(
        "the probabilities are not calibrated, and only rank the classes: this model stores no "
        "calibration; `cascore train` with validation rows makes one");
  } else if (!model.calibration->offsets.empty()) {
    notes.post(
        "this model was trained with --balance: its answer favours rare classes, while the "
        "probabilities allow for how rare they are, so the answer need not be the most probable");
  }
  return model.calibration.value_or(Calibration());
}

/// Without a chip, all the rows that have arrived are answered at once.
StreamScore answer_in_software(const Model& model, const StreamSource& source) {
  StreamScore score;
  while (const std::optional<EncodedRows> rows = source.next_rows(model.encoding, kRowsAtOnce)) {
    const RowMatrix outputs = evaluate(model.network, rows->samples.inputs);
    score.add(model.encoding, *rows, outputs);
    source.on_answers(*rows, outputs, score);
  }
  return score;
}

}  // namespace

ExitStatus PredictCommand::execute() const {
  FileClaims claims;
  claims.reads_data(data);
  claims.reads(model);
  claims.writes_standard_output();
  const Choices chosen = on_its_own_die(choices, model);
  const Settings settings = stream_settings(chosen);
  // Unless told otherwise, a model runs in the arithmetic that it was learned in.
  const bool moves = chosen.has("engine") || chosen.has("chip");
  Model saved = load_model(model);
  saved.encoding.clamps |= moves && settings.formats();
  const Encoding& encoding = saved.encoding;
  Notes loading;
  const Model loaded = moves ? model_on(settings, saved, model, loading) : saved;
  NoteBoard notes;
  notes.post_all(loading);
  std::optional<CostOfRounding> rounding;
  if (loaded.network.formats && loaded.network.formats != saved.network.formats) {
    rounding.emplace(saved);
  }

  // A file with a bad row gets no answers at all.
  const bool live = is_live(data);
  std::string held_back;
  AnswerWriter answers(
      encoding, [&](std::string_view text) { live ? print(text) : void(held_back += text); },
      probabilities ? std::optional(calibration_of(loaded, notes)) : std::nullopt);
  std::string source;
  RowFeed feed(data, read, true,
               {.on_columns =
                    [&](const Table& table) {
                      source = table.source;
                      answers.begin();
                    },
                .on_bad_row = std::bind_front(&AnswerWriter::add_bad_row, &answers),
                .on_note = std::bind_front(&NoteBoard::post, &notes)});
  const auto on_answers = [&](const EncodedRows& rows, const RowMatrix& outputs,
                              const StreamScore& /*score*/) {
    answers.add(outputs);
    if (rounding) rounding->add(rows, outputs);
  };
  const StreamSource rows{.next_rows = std::bind_front(&RowFeed::next, &feed),
                          .learns = false,
                          .on_answers = on_answers,
                          .live = live};
  const StreamScore score =
      chosen.has("engine") && settings.has_cycles()
          ? run_stream(loaded, answer_settings(chosen, loaded.network, true), {}, rows).score
          : answer_in_software(loaded, rows);
  print(held_back);

  notes.post_all(score.counts.describe(source));
  if (rounding) notes.post(rounding->describe());
  if (const auto error = score.stream.error(encoding.task)) {
    notes.post("the rows with a target have " + describe_error(encoding, *error));
  }
  return kDone;
}

}  // namespace cascore
