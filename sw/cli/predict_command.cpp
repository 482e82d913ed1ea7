#include <fmt/format.h>

#include "sw/cli/commands.h"
#include "sw/cli/console.h"
#include "sw/data/csv_writer.h"
#include "sw/data/read_table.h"
#include "sw/model/model.h"

namespace cascore {
namespace {

constexpr std::size_t kFlushBytes = 1 << 16;

/// A classification also shows its outputs: near 1 or more for the class, near -1 or less against.
std::vector<std::string> heading_of(const Encoding& encoding) {
  std::vector<std::string> heading = encoding.decoded_names();
  if (encoding.task == Task::kRegress) return heading;
  const std::size_t first_class = encoding.classes.size() - encoding.output_count();
  for (std::size_t label = first_class; label < encoding.classes.size(); ++label) {
    heading.push_back("score_" + encoding.classes[label]);
  }
  return heading;
}

}  // namespace

ExitStatus PredictCommand::execute() const {
  const Model loaded = load_model(model);
  const Encoding& encoding = loaded.encoding;
  const Table table = load_table(data, read);
  const EncodedRows rows = encoding.encode(table);
  NoteBoard notes;
  notes.post_all(table.notes);
  notes.post_all(rows.counts.describe(table.source));

  const RowMatrix outputs = evaluate(loaded.network, rows.samples.inputs);
  std::string text = csv_line(heading_of(encoding));
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    text += csv_line(encoding.decode(outputs, row));
    if (encoding.task == Task::kClassify) {
      const auto scores = outputs.row(row);
      text.back() = ',';
      fmt::format_to(std::back_inserter(text), "{}\n",
                     fmt::join(scores.begin(), scores.end(), ","));
    }
    if (text.size() >= kFlushBytes) print(std::exchange(text, {}));
  }
  print(text);

  if (const auto error = encoding.error(outputs, rows.answers)) {
    notes.post(encoding.task == Task::kClassify
                   ? fmt::format("{:.2f}% of the rows with a label are misclassified", 100 * *error)
                   : fmt::format("the RMSE of the rows with a target is {:.6g}", *error));
  }
  return kDone;
}

}  // namespace cascore
