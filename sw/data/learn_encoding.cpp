#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "sw/base/input_error.h"
#include "sw/data/categories.h"
#include "sw/data/cell_text.h"
#include "sw/data/column_numbers.h"
#include "sw/data/data_limits.h"
#include "sw/data/encoding.h"

namespace cascore {
namespace {

/// The targets of some rows as numbers. A column of classes gives a 0 or 1 for each class.
std::vector<Eigen::ArrayXd> targets_of(const Table& table, const Schema& schema, const Rows& rows) {
  std::vector<Eigen::ArrayXd> targets;
  if (schema.task == Task::kRegress || schema.targets.size() > 1) {
    for (const std::size_t target : schema.targets)
      targets.push_back(numbers_of(table.columns[target], rows));
    return targets;
  }
  const Column& column = table.columns[schema.targets[0]];
  const std::vector<std::string> classes =
      distinct_labels(column, rows, kMaxCategories, schema.classes_as_written);
  const LabelMatcher matcher(column, classes);
  targets.assign(classes.size(), Eigen::ArrayXd::Zero(std::ssize(rows)));
  for (Eigen::Index index = 0; const std::size_t row : rows) {
    if (const int label = matcher.match(row); label >= 0) targets[label][index] = 1;
    ++index;
  }
  return targets;
}

/// Whether the values that `map` clamps are no mere outliers, but tell the targets apart.
bool tails_matter(const Table& table, const Schema& schema, const Rows& rows,
                  const Eigen::ArrayXd& values, const AffineMap& map) {
  bool clamps = false;
  for (const int side : {-1, 1}) {
    const std::vector<Eigen::Index> tail = tail_of(values, map, side);
    if (tail.empty()) continue;
    clamps = true;
    Rows tail_rows;
    for (const Eigen::Index index : tail) tail_rows.push_back(rows[index]);
    if (any_follows(targets_of(table, schema, tail_rows), values(tail))) return true;
  }
  // Even one far row can make up much of an amount's variance.
  return clamps && schema.task == Task::kRegress &&
         std::ranges::any_of(targets_of(table, schema, rows), [&](const Eigen::ArrayXd& target) {
           return clamping_costs(map, values, target);
         });
}

/// A category of a few rows cannot be learned, yet would cost an input. It gets none, as long as
/// that leaves nearly all of the column to the others.
void drop_rare_categories(const Column& column, std::span<const std::size_t> rows,
                          std::vector<std::string>& categories) {
  constexpr std::size_t kFewestRows = 5;
  constexpr std::size_t kRowsForEachDropped = 200;
  const LabelMatcher matcher(column, categories);
  std::vector<std::size_t> counts(categories.size());
  for (const std::size_t row : rows) {
    if (const int index = matcher.match(row); index != LabelMatcher::kNoMatch) ++counts[index];
  }
  std::vector<std::string> common;
  std::size_t dropped_rows = 0;
  for (std::size_t index = 0; index < categories.size(); ++index) {
    if (counts[index] >= kFewestRows) {
      common.push_back(categories[index]);
    } else {
      dropped_rows += counts[index];
    }
  }
  if (common.size() > 1 && dropped_rows * kRowsForEachDropped <= rows.size()) categories = common;
}

/// Nothing if the column is empty in these rows.
std::optional<InputColumn> learn_input(const Table& table, const Schema& schema,
                                       const Schema::Input& role, std::span<const std::size_t> rows,
                                       Scaling scaling) {
  const Column& column = table.columns[role.column];
  InputColumn input;
  input.name = column.name();
  input.position = role.column;
  if (role.categorical) {
    input.categories = distinct_labels(column, rows, kMaxCategories, role.as_written);
    drop_rare_categories(column, rows, input.categories);
    return input.categories.empty() ? std::nullopt : std::optional(input);
  }
  Rows present;
  std::ranges::copy_if(rows, std::back_inserter(present),
                       [&](std::size_t row) { return column.is_number(row); });
  if (present.empty()) return std::nullopt;
  const Eigen::ArrayXd values = numbers_of(column, present);
  input.least = values.minCoeff();
  input.greatest = values.maxCoeff();

  input.map = learn_map(values, scaling);
  if (scaling == Scaling::kRobust && tails_matter(table, schema, present, values, input.map)) {
    input.map = schema.task == Task::kRegress ? map_with_room(values, 1, kInputLimit / 2)
                                              : learn_map(values, Scaling::kStandard);
  }
  const bool centred = scaling == Scaling::kStandard || scaling == Scaling::kRobust;
  input.fill = (centred ? input.map : learn_map(values, Scaling::kStandard)).centre;
  return input;
}

void learn_targets(const Table& table, const Schema& schema, std::span<const std::size_t> rows,
                   Encoding& encoding) {
  const bool classifies = schema.task == Task::kClassify;
  for (const std::size_t position : schema.targets) {
    const Column& column = table.columns[position];
    encoding.targets.push_back(
        {column.name(), position,
         classifies ? AffineMap{} : learn_map(numbers_of(column, rows), Scaling::kRange)});
    if (classifies) encoding.classes.push_back(column.name());
  }
  if (!classifies || schema.targets.size() > 1) return;
  encoding.classes = distinct_labels(table.columns[schema.targets[0]], rows, kMaxCategories,
                                     schema.classes_as_written);
  if (encoding.classes.size() < 2) {
    throw InputError(fmt::format(
        "{}: the training rows hold only one class; hold out fewer rows, or random ones",
        table.place(schema.targets[0])));
  }
}

}  // namespace

Encoding learn_encoding(const Table& table, const Schema& schema,
                        std::span<const std::size_t> training_rows, Scaling scaling, Notes& notes) {
  Encoding encoding;
  encoding.task = schema.task;
  encoding.has_header = table.has_header;
  encoding.table_width = table.columns.size();
  learn_targets(table, schema, training_rows, encoding);

  std::string constants;
  for (const Schema::Input& role : schema.inputs) {
    const auto input = learn_input(table, schema, role, training_rows, scaling);
    if (input) (input->is_constant() ? encoding.constants : encoding.inputs).push_back(*input);
    if (!input || input->is_constant()) {
      constants += (constants.empty() ? "" : ", ") + excerpt(table.columns[role.column].name());
    }
  }
  if (encoding.inputs.empty()) {
    throw InputError(
        fmt::format("{}: every input is constant in the training rows; there is "
                    "nothing to learn from without rows that differ",
                    table.source));
  }
  if (!constants.empty()) {
    notes.push_back(
        fmt::format("{}: left out as constant in the training rows: {}", table.source, constants));
  }
  return encoding;
}

}  // namespace cascore
