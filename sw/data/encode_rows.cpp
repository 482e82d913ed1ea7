// From the rows of a table to a network's inputs and targets.

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "sw/base/input_error.h"
#include "sw/data/categories.h"
#include "sw/data/cell_encoder.inc"
#include "sw/data/cell_text.h"
#include "sw/data/column_kind.h"
#include "sw/data/data_limits.h"
#include "sw/data/encoding.h"

namespace cascore {
namespace {

/// The place of a constant input that a table lacks.
constexpr std::size_t kAbsent = std::numeric_limits<std::size_t>::max();

Schema match_by_name(const Encoding& encoding, const Table& table) {
  // Most tables have the training table's order, and then need no search.
  const auto find = [&](const auto& column) {
    const bool stayed = column.position < table.columns.size() &&
                        table.columns[column.position].name() == column.name;
    return stayed ? column.position : table.find_column(column.name);
  };
  const auto require = [&](const auto& column, std::string_view part) {
    if (const auto position = find(column)) return *position;
    throw InputError(fmt::format("{}: the model's {} {} is missing; add it, or correct the header",
                                 table.source, part, excerpt(column.name)));
  };
  Schema match;
  for (const InputColumn& input : encoding.inputs) {
    const std::size_t column =
        input.may_be_absent ? find(input).value_or(kAbsent) : require(input, "input column");
    match.inputs.push_back({column, column != kAbsent && !input.categories.empty()});
  }
  // A target `X` must not be mistaken for an input `x`.
  const auto is_present = [&](const TargetColumn& target) {
    const auto position = find(target);
    return position && std::ranges::count(match.inputs, *position, &Schema::Input::column) == 0;
  };
  if (std::ranges::none_of(encoding.targets, is_present)) return match;
  for (const TargetColumn& target : encoding.targets) {
    match.targets.push_back(require(target, "target column"));
  }
  return match;
}

/// Whether a FANN or PROBEN1 file is shaped like the training table: it declares the model's
/// targets, or it has the same columns, whatever parts the options gave them.
bool has_trained_shape(const Encoding& encoding, const Table& table) {
  const auto is_in_place = [&](const auto& column) {
    return table.columns[column.position].name() == column.name;
  };
  return table.columns.size() == encoding.table_width &&
         (table.declared_targets == encoding.targets.size() ||
          (std::ranges::all_of(encoding.inputs, is_in_place) &&
           std::ranges::all_of(encoding.targets, is_in_place)));
}

Schema match_by_position(const Encoding& encoding, const Table& table) {
  const std::size_t width = table.columns.size();
  const std::size_t targets = encoding.targets.size();
  const std::size_t others = encoding.table_width - targets;
  if (table.declared_targets > 0 && !has_trained_shape(encoding, table)) {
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
  Schema match;
  const bool has_targets = width == encoding.table_width;
  for (const InputColumn& input : encoding.inputs) {
    const auto is_earlier = [&](const TargetColumn& target) {
      return target.position < input.position;
    };
    const std::size_t absent =
        has_targets ? 0 : std::ranges::count_if(encoding.targets, is_earlier);
    match.inputs.push_back({input.position - absent, !input.categories.empty()});
  }
  if (has_targets) {
    for (const TargetColumn& target : encoding.targets) match.targets.push_back(target.position);
  }
  return match;
}

void write_choice(int chosen, std::span<float> signals) {
  const auto count = static_cast<int>(signals.size());
  for (int signal = 0; signal < count; ++signal) {
    signals[signal] = cascore_label_signal(chosen, signal, count);
  }
}

/// Encodes the rows of one table, one at a time.
class RowEncoder {
 public:
  RowEncoder(const Encoding& encoding, const Table& table, EncodedRows& result)
      : encoding_(encoding), table_(table), result_(result), match_(encoding.columns_in(table)) {
    for (std::size_t i = 0; i < encoding.inputs.size(); ++i) {
      if (!match_.inputs[i].categorical) continue;
      categories_.emplace_back(table.columns[match_.inputs[i].column],
                               encoding.inputs[i].categories, encoding.single_precision);
    }
    if (encoding.task == Task::kClassify && match_.targets.size() == 1) {
      classes_.emplace(table.columns[match_.targets[0]], encoding.classes,
                       encoding.single_precision);
    }
  }

  void encode_inputs(std::size_t row, std::span<float> signals) {
    auto matcher = categories_.begin();
    for (std::size_t i = 0; i < encoding_.inputs.size(); ++i) {
      const InputColumn& input = encoding_.inputs[i];
      const std::size_t column = match_.inputs[i].column;
      if (column == kAbsent) {
        signals[0] = input.categories.empty() ? 0 : cascore_label_signal(0, 0, 1);
        signals = signals.subspan(1);
        continue;
      }
      const bool missing = table_.columns[column].is_missing(row);
      if (input.categories.empty()) {
        const double value = missing ? input.fill : number(row, column);
        if (missing) ++result_.counts.imputed;
        if (!input.is_unclamped && (value < input.least || value > input.greatest))
          ++result_.counts.outside_range;
        signals[0] = scale(value, input.map, input.is_unclamped);
        signals = signals.subspan(1);
        continue;
      }
      const int category = matcher++->match(row);
      if (category == LabelMatcher::kNoMatch) {
        ++(missing ? result_.counts.imputed : result_.counts.unseen_categories);
      }
      write_choice(category, signals.first(input.width()));
      signals = signals.subspan(input.width());
    }
  }

  void encode_targets(std::size_t row, std::span<float> signals) {
    const bool known = has_targets(row);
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
      if (known) {
        signals[t] =
            scale(answers.values.back(), encoding_.targets[t].map, encoding_.has_unclamped_targets);
      }
    }
  }

 private:
  /// A mark such as `NA` is no missing target if it names a class.
  [[nodiscard]] bool has_targets(std::size_t row) const {
    const auto is_missing = [&](std::size_t column) {
      return table_.columns[column].is_missing(row);
    };
    return (!match_.targets.empty() && std::ranges::none_of(match_.targets, is_missing)) ||
           (classes_ && classes_->match(row) != LabelMatcher::kNoMatch);
  }

  [[nodiscard]] double number(std::size_t row, std::size_t column) const {
    if (!table_.columns[column].is_number(row)) refuse_text_cell(table_, row, column);
    const double exact = table_.columns[column].number(row);
    return encoding_.single_precision ? cascore_in_single_precision(exact) : exact;
  }

  float scale(double value, const AffineMap& map, bool is_unclamped) {
    const bool clamps = encoding_.clamps && !is_unclamped;
    const double limit = clamps ? kInputLimit : std::numeric_limits<float>::max();
    const float signal = cascore_number_signal(value, map.centre, map.spread, limit);
    if (std::abs(signal) == limit && std::abs(map.apply(value)) > limit) ++result_.counts.clamped;
    return signal;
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
  Schema match_;
  std::vector<LabelMatcher> categories_;  // one for each input column that has them
  std::optional<LabelMatcher> classes_;   // none for one-hot targets and for regression
};

std::span<float> row_of(RowMatrix& matrix, Eigen::Index row) {
  return {&matrix(row, 0), static_cast<std::size_t>(matrix.cols())};
}

}  // namespace

Schema Encoding::columns_in(const Table& table) const {
  Schema match = has_header && table.has_header ? match_by_name(*this, table)
                                                : match_by_position(*this, table);
  match.task = task;
  return match;
}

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
