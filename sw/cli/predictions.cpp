#include "sw/cli/predictions.h"

#include <fmt/format.h>

#include <utility>

#include "sw/cli/console.h"
#include "sw/data/csv_writer.h"

namespace cascore {

AnswerWriter::AnswerWriter(const Encoding& encoding, std::function<void(std::string_view)> write)
    : encoding_(encoding), write_(std::move(write)) {}

std::vector<std::string> AnswerWriter::heading() const {
  std::vector<std::string> names = encoding_.decoded_names();
  if (encoding_.task == Task::kClassify) {
    const std::size_t first_class = encoding_.classes.size() - encoding_.output_count();
    for (std::size_t label = first_class; label < encoding_.classes.size(); ++label) {
      names.push_back("score_" + encoding_.classes[label]);
    }
  }
  return names;
}

void AnswerWriter::begin() {
  if (!std::exchange(has_begun_, true)) write_(csv_line(heading()));
}

void AnswerWriter::add(const RowMatrix& outputs) {
  std::string text;
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    text += csv_line(encoding_.decode(outputs, row));
    if (encoding_.task == Task::kRegress) continue;
    const auto scores = outputs.row(row);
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
