#include "sw/data/problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/holdout.h"
#include "sw/data/read_table.h"

namespace cascore {
namespace {

void append(Notes& notes, const Notes& more) {
  notes.insert(notes.end(), more.begin(), more.end());
}

void note_rows_without_target(const Table& table, std::size_t usable_rows, Notes& notes) {
  if (usable_rows == table.rows()) return;
  notes.push_back(fmt::format("{}: rows left out for lack of a target: {}", table.source,
                              table.rows() - usable_rows));
}

/// Numbers the rows so that those alike in all of `columns` get the same number. The numbers go by
/// first appearance, and so do not depend on how the labels are spelt.
std::vector<std::size_t> number_alike(const Table& table, std::span<const std::size_t> columns,
                                      const Rows& rows) {
  std::unordered_map<std::string, std::size_t> numbers;
  std::vector<std::size_t> numbered;
  for (const std::size_t row : rows) {
    std::string key;
    for (const std::size_t column : columns)
      key += label_key(table.columns[column].label(row)) + '\n';
    numbered.push_back(numbers.try_emplace(key, numbers.size()).first->second);
  }
  return numbered;
}

/// Encodes those rows of a validation or test table that have their targets.
EncodedRows encode_part(const Encoding& encoding, const Table& table, Notes& notes) {
  EncodedRows part = encoding.encode(table);
  Rows usable = table.all_rows();
  std::erase_if(usable, [&](std::size_t row) { return !part.answers.known[row]; });
  if (usable.empty()) {
    throw InputError(
        fmt::format("{}: no row has a value for the target {}, so no error can be "
                    "measured; add that column",
                    table.source, excerpt(encoding.targets[0].name)));
  }
  if (usable.size() == table.rows()) return part;
  note_rows_without_target(table, usable.size(), notes);
  return encoding.encode(table, usable);
}

}  // namespace

Problem make_problem(Table data, const SchemaOptions& options) {
  Notes notes = data.notes;
  Schema schema = choose_schema(data, options, notes);
  note_rows_without_target(data, rows_with_targets(data, schema).size(), notes);
  Problem problem{std::move(data), std::nullopt, std::nullopt, std::move(schema), std::move(notes)};

  if (const auto split = problem.data.split) {
    const Rows all = problem.data.all_rows();
    const auto training = std::span(all).first(split->training_rows);
    const auto validation = std::span(all).subspan(training.size(), split->validation_rows);
    const auto test = std::span(all).subspan(training.size() + validation.size());
    if (!validation.empty()) problem.validation = problem.data.select_rows(validation);
    if (!test.empty()) problem.test = problem.data.select_rows(test);
    problem.data = problem.data.select_rows(training);
  }
  return problem;
}

Problem load_problem(const DataOptions& options) {
  const std::array<std::optional<std::string>, 3> names = {options.data, options.validation,
                                                           options.test};
  if (std::ranges::count(names, "-") > 1) {
    throw InputError("standard input ('-') can be read only once; put the other tables in files");
  }
  Problem problem = make_problem(load_table(options.data, options.read), options.schema);
  const auto load_part = [&](const std::optional<std::string>& name, std::optional<Table>& part) {
    if (!name) return;
    part = load_table(*name, options.read);
    append(problem.notes, part->notes);
  };
  load_part(options.validation, problem.validation);
  load_part(options.test, problem.test);
  return problem;
}

RowSplit split_rows(const Problem& problem, const PrepareOptions& options, std::uint64_t seed) {
  const double fraction = options.holdout_fraction;
  if (!(fraction >= 0 && fraction < 1)) {
    throw InputError(fmt::format(
        "the fraction of rows to hold out is {}; it must be at least 0 and below 1", fraction));
  }
  const Schema& schema = problem.schema;
  const Rows rows = rows_with_targets(problem.data, schema);
  if (problem.validation || fraction == 0) return {rows, {}};

  if (schema.group) {
    if (options.holdout == Holdout::kLast) {
      throw InputError("hold out either the last rows or whole groups (--group), not both");
    }
    const auto groups = number_alike(problem.data, {&*schema.group, 1}, rows);
    if (std::ranges::max(groups) == 0) {
      throw InputError(
          fmt::format("{}: all rows are in one group, so none can be held out; choose "
                      "another column for --group",
                      problem.data.place(*schema.group)));
    }
    return hold_out_groups(rows, groups, fraction, seed);
  }
  if (options.holdout == Holdout::kLast) return hold_out_last(rows, fraction);
  const auto strata = schema.task == Task::kClassify
                          ? number_alike(problem.data, schema.targets, rows)
                          : std::vector<std::size_t>(rows.size());
  return hold_out_stratified(rows, strata, fraction, seed);
}

Prepared prepare(const Problem& problem, const PrepareOptions& options, std::uint64_t seed) {
  const RowSplit rows = split_rows(problem, options, seed);
  Prepared prepared;
  Notes& notes = prepared.notes;
  prepared.encoding =
      learn_encoding(problem.data, problem.schema, rows.training, options.scaling, notes);
  const Encoding& encoding = prepared.encoding;

  prepared.training = encoding.encode(problem.data, rows.training);
  prepared.validation = problem.validation ? encode_part(encoding, *problem.validation, notes)
                                           : encoding.encode(problem.data, rows.held_out);
  prepared.test = problem.test ? encode_part(encoding, *problem.test, notes)
                               : encoding.encode(problem.data, {});
  if (options.holdout_fraction > 0 && prepared.validation.empty()) {
    notes.push_back(fmt::format("{}: too few rows to hold any out", problem.data.source));
  }
  append(notes, prepared.training.counts.describe("training rows"));
  // Some random rows are bound to lie outside the range of the others.
  EncodeCounts validation_counts = prepared.validation.counts;
  if (!problem.validation && options.holdout == Holdout::kRandom)
    validation_counts.outside_range = 0;
  append(notes, validation_counts.describe("validation rows"));
  append(notes, prepared.test.counts.describe("test rows"));
  return prepared;
}

}  // namespace cascore
