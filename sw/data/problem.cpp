#include "sw/data/problem.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "sw/base/input_error.h"
#include "sw/data/categories.h"
#include "sw/data/cell_text.h"
#include "sw/data/holdout.h"
#include "sw/data/missing_marks.h"
#include "sw/data/read_table.h"
#include "sw/data/regression_scaling.h"
#include "sw/data/repeated_rows.h"
#include "sw/data/wild_targets.h"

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
    for (const std::size_t column : columns) key += label_key(table.columns[column], row) + '\n';
    numbered.push_back(numbers.try_emplace(key, numbers.size()).first->second);
  }
  return numbered;
}

/// The rows of a validation or test table that have their targets.
Rows usable_rows(const Encoding& encoding, const Table& table, Notes& notes) {
  const std::vector<bool> known = encoding.encode(table).answers.known;
  Rows usable = table.all_rows();
  std::erase_if(usable, [&](std::size_t row) { return !known[row]; });
  if (usable.empty()) {
    throw InputError(
        fmt::format("{}: no row has a value for the target {}, so no error can be "
                    "measured; add that column",
                    table.source, excerpt(encoding.targets[0].name)));
  }
  note_rows_without_target(table, usable.size(), notes);
  return usable;
}

/// Names the first wild target, and the lines of a few more.
std::string describe_wild(const Table& table, const std::vector<Cell>& cells) {
  constexpr std::size_t kMostListed = 10;
  const auto [row, column] = cells.front();
  std::vector<std::string> others;
  for (const Cell& cell : std::span(cells).first(std::min(cells.size(), kMostListed)).subspan(1)) {
    others.push_back(table.line_of(cell.row));
  }
  if (cells.size() > kMostListed) others.emplace_back("...");
  return fmt::format("{}: the target {} lies far from the others, like a slip or a marker{}",
                     table.place(row, column), excerpt(table.columns[column].label(row)),
                     others.empty() ? ""
                                    : fmt::format(", as do {} more ({})", cells.size() - 1,
                                                  fmt::join(others, ", ")));
}

Rows without_wild_targets(const Table& table, const Schema& schema, Rows rows, Notes& notes) {
  const std::vector<Cell> wild = find_wild_targets(table, schema, rows);
  if (wild.empty()) return rows;
  notes.push_back(fmt::format("{}; such rows are left out, unless you pass --keep {}",
                              describe_wild(table, wild),
                              excerpt(table.columns[wild[0].column].name())));
  std::erase_if(
      rows, [&](std::size_t row) { return std::ranges::binary_search(wild, row, {}, &Cell::row); });
  return rows;
}

/// No test row is left out for its value, since that could flatter the net.
EncodedRows encode_test(const Problem& problem, const Encoding& encoding, Notes& notes) {
  if (!problem.test) return encoding.encode(problem.data, {});
  const Table& table = *problem.test;
  const Rows rows = usable_rows(encoding, table, notes);
  const std::vector<Cell> wild = find_wild_targets(table, encoding.columns_in(table), rows);
  if (!wild.empty() && !problem.schema.keeps_wild_targets) {
    notes.push_back(describe_wild(table, wild) + "; such rows count in the test error");
  }
  return encoding.encode(table, rows);
}

RowSplit divide(const Problem& problem, const Rows& rows, const PrepareOptions& options,
                std::uint64_t seed) {
  const double fraction = options.holdout_fraction;
  if (std::isnan(fraction) || fraction < 0 || fraction >= 1) {
    throw InputError(fmt::format(
        "the fraction of rows to hold out is {}; it must be at least 0 and below 1", fraction));
  }
  const Schema& schema = problem.schema;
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
  const auto twins = options.repeats_together ? number_repeats(problem.data, schema, rows)
                                              : std::vector<std::size_t>();
  return hold_out_stratified(rows, strata, fraction, seed, twins);
}

Problem problem_of(Table data, const std::function<Schema(const Table&, Notes&)>& choose) {
  Notes notes = data.notes;
  Schema schema = choose(data, notes);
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

Schema guess_schema(const Table& table, const SchemaOptions& options, Notes& notes) {
  Schema schema = choose_schema(table, options, notes);
  note_rows_without_target(table, rows_with_targets(table, schema).size(), notes);
  return schema;
}

}  // namespace

Problem make_problem(Table data, const SchemaOptions& options) {
  if (options.marks == Marks::kLabels) read_marks_as_labels(data);
  return problem_of(std::move(data), [&](const Table& table, Notes& notes) {
    return guess_schema(table, options, notes);
  });
}

Problem load_problem(const DataOptions& options) {
  return load_problem_with(
      options,
      [&](Table& table) {
        if (options.schema.marks == Marks::kLabels) read_marks_as_labels(table);
      },
      [&](const Table& table, Notes& notes) { return guess_schema(table, options.schema, notes); });
}

Problem load_problem_with(const DataOptions& options, const std::function<void(Table&)>& adapt,
                          const std::function<Schema(const Table&, Notes&)>& choose) {
  const std::array<std::optional<std::string>, 3> names = {options.data, options.validation,
                                                           options.test};
  if (std::ranges::count(names, "-") > 1) {
    throw InputError("standard input ('-') can be read only once; put the other tables in files");
  }
  const auto load = [&](const std::string& name) {
    Table table = load_table(name, options.read);
    adapt(table);
    return table;
  };
  Problem problem = problem_of(load(options.data), choose);
  const auto load_part = [&](const std::optional<std::string>& name, std::optional<Table>& part) {
    if (!name) return;
    part = load(*name);
    append(problem.notes, part->notes);
  };
  load_part(options.validation, problem.validation);
  load_part(options.test, problem.test);
  return problem;
}

RowSplit split_rows(const Problem& problem, const PrepareOptions& options, std::uint64_t seed) {
  return divide(problem, rows_with_targets(problem.data, problem.schema), options, seed);
}

Prepared prepare(const Problem& problem, const PrepareOptions& options, std::uint64_t seed) {
  Notes notes;
  const auto tame = [&](const Table& table, const Schema& columns, const Rows& rows) {
    return problem.schema.keeps_wild_targets ? rows
                                             : without_wild_targets(table, columns, rows, notes);
  };
  const Table& data = problem.data;
  ChosenRows rows{
      divide(problem, tame(data, problem.schema, rows_with_targets(data, problem.schema)), options,
             seed),
      data.rows()};
  Encoding encoding = learn_encoding(data, problem.schema, rows.training, options.scaling, notes);
  if (options.for_whole_net) {
    scale_targets_by_deviation(data, rows.training, encoding);
    if (options.scaling == Scaling::kRobust) keep_linear_tails(data, rows.training, encoding);
  }
  if (const auto& table = problem.validation) {
    rows.held_out = tame(*table, encoding.columns_in(*table), usable_rows(encoding, *table, notes));
  }
  Prepared prepared = encode_parts(problem, options, encoding, rows);
  prepared.notes.insert(prepared.notes.begin(), notes.begin(), notes.end());
  return prepared;
}

Prepared encode_parts(const Problem& problem, const PrepareOptions& options,
                      const Encoding& encoding, const ChosenRows& rows) {
  Prepared prepared;
  Notes& notes = prepared.notes;
  prepared.encoding = encoding;
  prepared.rows = rows;
  prepared.training = encoding.encode(problem.data, rows.training);
  prepared.validation =
      encoding.encode(problem.validation ? *problem.validation : problem.data, rows.held_out);
  prepared.test = encode_test(problem, encoding, notes);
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
