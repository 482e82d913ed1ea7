#include "sw/cli/predictions.h"

#include <fmt/format.h>

#include "sw/data/csv_writer.h"

namespace cascore {

std::string prediction_heading(const Encoding& encoding) {
  std::vector<std::string> heading = encoding.decoded_names();
  if (encoding.task == Task::kClassify) {
    const std::size_t first_class = encoding.classes.size() - encoding.output_count();
    for (std::size_t label = first_class; label < encoding.classes.size(); ++label) {
      heading.push_back("score_" + encoding.classes[label]);
    }
  }
  return csv_line(heading);
}

std::string prediction_lines(const Encoding& encoding, const RowMatrix& outputs) {
  std::string text;
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    text += csv_line(encoding.decode(outputs, row));
    if (encoding.task == Task::kRegress) continue;
    const auto scores = outputs.row(row);
    text.back() = ',';
    fmt::format_to(std::back_inserter(text), "{}\n", fmt::join(scores.begin(), scores.end(), ","));
  }
  return text;
}

}  // namespace cascore
