#include "app/cli/predictions.h"

#include <fmt/format.h>

#include <utility>

#include "app/cli/console.h"
#include "sw/data/csv_writer.h"

namespace cascore {

AnswerWriter::AnswerWriter(const Encoding& encoding, std::function<void(std::string_view)> write,
                           std::optional<Calibration> calibration)
    : encoding_(encoding), write_(std::move(write)), calibration_(std::move(calibration)) {}

std::vector<std::string> AnswerWriter::heading() const {
  std::vector<std::string> names = encoding_.decoded_names();
  if (encoding_.task == Task::kClassify) {
    const std::size_t first_class =
        calibration_ ? 0 : encoding_.classes.size() - encoding_.output_count();
    for (std::size_t label = first_class; label < encoding_.classes.size(); ++label) {
      names.push_back((calibration_ ? "p_" : "score_") + encoding_.classes[label]);
    }
  }
  return names;
}

void AnswerWriter::begin() {
  if (!std::exchange(has_begun_, true)) write_(csv_line(heading()));
}

void AnswerWriter::add(const RowMatrix& outputs) {
  const RowMatrix shown =
      calibration_ ? RowMatrix(calibration_->probabilities(outputs).cast<float>()) : outputs;
  std::string text;
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    text += csv_line(encoding_.decode(outputs, row));
    if (encoding_.task == Task::kRegress) continue;
    const auto scores = shown.row(row);
    text.back() = ',';
    fmt::format_to(std::back_inserter(text), "{}\n", fmt::join(scores.begin(), scores.end(), ","));
  }
  begin();
  write_(text);
}

void AnswerWriter::add_bad_row(const std::string& fault) {
  tell_note("no answer for " + fault);
  begin();
  write_(std::string(heading().size() - 1, ',') + '\n');
}

}  // namespace cascore
