// From the rows of a table to a network's inputs and targets.

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "sw/base/input_error.h"
#include "sw/data/categories.h"
#include "sw/data/cell_text.h"
#include "sw/data/column_kind.h"
#include "sw/data/data_limits.h"
#include "sw/data/encoding.h"

namespace cascore {
namespace {

using Positions = std::vector<std::size_t>;

/// Where a table keeps the columns of an encoding.
struct ColumnMatch {
  Positions inputs;
  Positions targets;  // all of them, or none
};

ColumnMatch match_by_name(const Encoding& encoding, const Table& table) {
  const auto require = [&](const std::string& name, std::string_view part) {
    if (const auto position = table.find_column(name)) return *position;
    throw InputError(fmt::format("{}: the model's {} {} is missing; add it, or correct the header",
                                 table.source, part, excerpt(name)));
  };
  ColumnMatch match;
  for (const InputColumn& input : encoding.inputs) {
    match.inputs.push_back(require(input.name, "input column"));
  }
  // A target `X` must not be mistaken for an input `x`.
  const auto is_present = [&](const TargetColumn& target) {
    const auto position = table.find_column(target.name);
    return position && std::ranges::count(match.inputs, *position) == 0;
  };
  if (std::ranges::none_of(encoding.targets, is_present)) return match;
  for (const TargetColumn& target : encoding.targets) {
    match.targets.push_back(require(target.name, "target column"));
  }
  return match;
}

ColumnMatch match_by_position(const Encoding& encoding, const Table& table) {
  const std::size_t width = table.columns.size();
  const std::size_t targets = encoding.targets.size();
  const std::size_t others = encoding.table_width - targets;
  if (table.declared_targets > 0 &&
      (table.declared_targets != targets || width != encoding.table_width)) {
    throw InputError(fmt::format(
        "{}: it has {} inputs and {} outputs, but the model was trained "
        "on {} and {}; use data of the same shape",
        table.source, width - table.declared_targets, table.declared_targets, others, targets));
  }
  if (width != encoding.table_width && width != others) {
    throw InputError(
        fmt::format("{}: it has {} columns; without a header in both tables, it needs "
                    "the {} of the training table, or {} without the target",
                    table.source, width, encoding.table_width, others));
  }
  ColumnMatch match;
  const bool has_targets = width == encoding.table_width;
  for (const InputColumn& input : encoding.inputs) {
    const auto is_earlier = [&](const TargetColumn& target) {
      return target.position < input.position;
    };
    match.inputs.push_back(input.position -
                           (has_targets ? 0 : std::ranges::count_if(encoding.targets, is_earlier)));
  }
  if (has_targets) {
    for (const TargetColumn& target : encoding.targets) match.targets.push_back(target.position);
  }
  return match;
}

/// +1 for the chosen alternative and -1 for the others. A single signal stands for the second of
/// two alternatives, and is 0 if neither is chosen.
void write_choice(int chosen, std::span<float> signals) {
  std::ranges::fill(signals, -1.0F);
  if (signals.size() == 1) {
    signals[0] = chosen < 0 ? 0.0F : static_cast<float>(2 * chosen - 1);
  } else if (chosen >= 0) {
    signals[chosen] = 1;
  }
}

/// Encodes the rows of one table, one at a time.
class RowEncoder {
 public:
  RowEncoder(const Encoding& encoding, const Table& table, EncodedRows& result)
      : encoding_(encoding),
        table_(table),
        result_(result),
        match_(encoding.has_header && table.has_header ? match_by_name(encoding, table)
                                                       : match_by_position(encoding, table)) {
    for (std::size_t i = 0; i < encoding.inputs.size(); ++i) {
      categories_.emplace_back(table.columns[match_.inputs[i]], encoding.inputs[i].categories);
    }
    if (encoding.task == Task::kClassify && match_.targets.size() == 1) {
      classes_.emplace(table.columns[match_.targets[0]], encoding.classes);
    }
  }

  void encode_inputs(std::size_t row, std::span<float> signals) {
    for (std::size_t i = 0; i < encoding_.inputs.size(); ++i) {
      const InputColumn& input = encoding_.inputs[i];
      const bool missing = table_.columns[match_.inputs[i]].is_missing(row);
      if (missing) ++result_.counts.imputed;
      if (input.categories.empty()) {
        signals[0] = scale(input, missing ? input.fill : number(row, match_.inputs[i]));
        signals = signals.subspan(1);
        continue;
      }
      const int category = categories_[i].match(row);
      if (category == LabelMatcher::kNoMatch && !missing) ++result_.counts.unseen_categories;
      write_choice(category, signals.first(input.width()));
      signals = signals.subspan(input.width());
    }
  }

  void encode_targets(std::size_t row, std::span<float> signals) {
    const auto is_missing = [&](std::size_t column) {
      return table_.columns[column].is_missing(row);
    };
    const bool known = !match_.targets.empty() && std::ranges::none_of(match_.targets, is_missing);
    Answers& answers = result_.answers;
    answers.known.push_back(known);
    std::ranges::fill(signals, 0.0F);
    if (encoding_.task == Task::kClassify) {
      answers.classes.push_back(known ? class_of(row) : Answers::kUnseenClass);
      if (!known) return;
      if (answers.classes.back() == Answers::kUnseenClass) ++result_.counts.unseen_classes;
      write_choice(answers.classes.back(), signals);
      return;
    }
    for (std::size_t t = 0; t < signals.size(); ++t) {
      answers.values.push_back(known ? number(row, match_.targets[t]) : 0);
      if (known) signals[t] = clamp(encoding_.targets[t].map.apply(answers.values.back()));
    }
  }

 private:
  [[nodiscard]] double number(std::size_t row, std::size_t column) const {
    if (!table_.columns[column].is_number(row)) refuse_text_cell(table_, row, column);
    return table_.columns[column].number(row);
  }

  float clamp(double scaled) {
    const double limit = encoding_.clamps ? kInputLimit : std::numeric_limits<float>::max();
    if (std::abs(scaled) > limit) ++result_.counts.clamped;
    return static_cast<float>(std::clamp(scaled, -limit, limit));
  }

  float scale(const InputColumn& input, double value) {
    if (value < input.least || value > input.greatest) ++result_.counts.outside_range;
    return clamp(input.map.apply(value));
  }

  [[nodiscard]] int class_of(std::size_t row) const {
    static_assert(LabelMatcher::kNoMatch == Answers::kUnseenClass);
    if (classes_) return classes_->match(row);
    const auto is_hot = [&](std::size_t column) { return number(row, column) == 1; };
    if (std::ranges::count_if(match_.targets, is_hot) != 1) {
      throw InputError(fmt::format("{}: exactly one of the {} target columns must be 1 in each row",
                                   table_.place(row, match_.targets[0]), match_.targets.size()));
    }
    return static_cast<int>(std::ranges::find_if(match_.targets, is_hot) - match_.targets.begin());
  }

  const Encoding& encoding_;
  const Table& table_;
  EncodedRows& result_;
  ColumnMatch match_;
  std::vector<LabelMatcher> categories_;  // one for each input column
  std::optional<LabelMatcher> classes_;   // none for one-hot targets and for regression
};

std::span<float> row_of(RowMatrix& matrix, Eigen::Index row) {
  return {&matrix(row, 0), static_cast<std::size_t>(matrix.cols())};
}

}  // namespace

EncodedRows Encoding::encode(const Table& table) const { return encode(table, table.all_rows()); }

EncodedRows Encoding::encode(const Table& table, std::span<const std::size_t> rows) const {
  if (rows.size() * (input_count() + output_count()) > kMaxCells) {
    throw InputError(
        fmt::format("{}: {} rows of {} inputs and {} outputs are more than the limit of "
                    "{} values; use fewer rows or categories",
                    table.source, rows.size(), input_count(), output_count(), kMaxCells));
  }
  EncodedRows result;
  RowEncoder encoder(*this, table, result);
  Samples& samples = result.samples;
  const auto count = static_cast<Eigen::Index>(rows.size());
  samples.inputs.resize(count, static_cast<Eigen::Index>(input_count()));
  samples.targets.resize(count, static_cast<Eigen::Index>(output_count()));
  for (Eigen::Index i = 0; i < count; ++i) {
    encoder.encode_inputs(rows[i], row_of(samples.inputs, i));
    encoder.encode_targets(rows[i], row_of(samples.targets, i));
  }
  return result;
}

}  // namespace cascore
