#include "sw/run/balance.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "sw/chip/layout.h"
#include "sw/data/data_limits.h"

namespace cascore {
namespace {

constexpr Eigen::Index kMostGrowth = 8;

/// With room for the chip's largest net, so that a run may be resumed with any limit on neurons.
Eigen::Index rows_that_fit(const Encoding& encoding, const Settings& settings) {
  const auto inputs = static_cast<int>(encoding.input_count());
  const auto outputs = static_cast<int>(encoding.output_count());
  const auto in_cells = static_cast<Eigen::Index>(kMaxCells) / (inputs + outputs);
  if (settings.engine == Engine::kFloat) return in_cells;
  const Chip& chip = settings.chip;
  const Layout layout = Layout::packed(
      {.shape = {inputs, outputs}, .pool = chip.max_pool, .max_hidden = chip.max_neurons});
  return std::min<Eigen::Index>(
      {in_cells, chip.max_rows, (addressable_words(chip) - layout.rows_base) / layout.row_stride});
}

}  // namespace

Samples balanced(const EncodedRows& rows, Eigen::Index most_rows, Notes& notes) {
  const std::vector<int>& classes = rows.answers.classes;
  std::map<int, Eigen::Index> sizes;
  Eigen::Index largest = 0;
  for (const int label : classes) {
    if (label != Answers::kUnseenClass) largest = std::max(largest, ++sizes[label]);
  }
  if (sizes.empty()) return rows.samples;
  const Eigen::Index room =
      std::clamp(most_rows, rows.samples.rows(), kMostGrowth * rows.samples.rows());
  const Eigen::Index share = std::min(largest, room / std::ssize(sizes));
  if (share < largest) {
    notes.push_back(fmt::format(
        "--balance has room for {} rows of each class, so it uses only that many of the {} of the "
        "commonest",
        share, largest));
  }

  std::vector<Eigen::Index> chosen;
  std::map<int, Eigen::Index> credit;  // In parts of a row, as many as the class has rows.
  for (Eigen::Index row = 0; row < rows.samples.rows(); ++row) {
    const int label = classes[row];
    if (label == Answers::kUnseenClass) continue;
    credit[label] += share;
    chosen.insert(chosen.end(), credit[label] / sizes[label], row);
    credit[label] %= sizes[label];
  }
  return {rows.samples.inputs(chosen, Eigen::all), rows.samples.targets(chosen, Eigen::all)};
}

JobRows::JobRows(const Prepared& prepared, const Settings& settings, Notes& notes)
    : prepared_(prepared) {
  if (settings.goal != Goal::kGeneralize) validation_.emplace();
  if (!settings.balance) return;
  // The two parts share the room as they share the rows.
  const Eigen::Index all = train().rows() + validation().rows();
  const Eigen::Index room = rows_that_fit(prepared.encoding, settings);
  train_ = balanced(prepared.training, room * train().rows() / all, notes);
  if (validation_) return;
  Notes said_already;
  validation_ = balanced(prepared.validation, room * validation().rows() / all, said_already);
}

const Samples& JobRows::train() const { return train_ ? *train_ : prepared_.training.samples; }

const Samples& JobRows::validation() const {
  return validation_ ? *validation_ : prepared_.validation.samples;
}

}  // namespace cascore
