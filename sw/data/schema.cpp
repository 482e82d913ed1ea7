#include "sw/data/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sw/base/input_error.h"
#include "sw/data/categories.h"
#include "sw/data/cell_text.h"
#include "sw/data/column_kind.h"
#include "sw/data/data_limits.h"
#include "sw/data/leak_check.h"

namespace cascore {
namespace {

using Content = ColumnKind::Content;
using Positions = std::vector<std::size_t>;

/// A target of whole numbers is taken for classes if it has no more different ones than this.
constexpr std::size_t kMostInferredClasses = 20;

bool contains(const Positions& positions, std::size_t column) {
  return std::ranges::find(positions, column) != positions.end();
}

/// Whether each row has a 1 in exactly one of the targets, and 0 or -1 in the others.
bool is_one_hot(const Table& table, const Positions& targets, const Rows& rows) {
  for (const std::size_t row : rows) {
    std::size_t ones = 0;
    for (const std::size_t target : targets) {
      const double value = table.columns[target].number(row);
      if (value != 1 && value != 0 && value != -1) return false;
      ones += value == 1 ? 1 : 0;
    }
    if (ones != 1) return false;
  }
  return true;
}

class SchemaChooser {
 public:
  SchemaChooser(const Table& table, const SchemaOptions& options, Notes& notes)
      : table_(table),
        options_(options),
        notes_(notes),
        ignored_(resolve(options.ignored, "--ignore")),
        kept_(resolve(options.kept, "--keep")),
        categorical_(resolve(options.categorical, "--categorical")) {}

  Schema choose() {
    if (options_.group) schema_.group = table_.resolve_column(*options_.group, "--group");
    choose_targets();
    rows_ = rows_with_targets(table_, schema_);
    if (rows_.empty()) {
      fail(schema_.targets.back(),
           "no row has a value for the target; choose another with --target");
    }
    schema_.task = schema_.targets.size() == 1 ? task_of_one_target() : task_of_several_targets();
    choose_inputs();
    return schema_;
  }

 private:
  [[nodiscard]] Positions resolve(const std::vector<std::string>& given,
                                  std::string_view option) const {
    Positions positions;
    for (const std::string& name : given) {
      const std::size_t column = table_.resolve_column(name, option);
      if (!contains(positions, column)) positions.push_back(column);
    }
    return positions;
  }

  [[noreturn]] void fail(std::size_t column, std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", table_.place(column), cause));
  }

  void note(std::size_t column, std::string_view remark) {
    notes_.push_back(fmt::format("{}: {}", table_.place(column), remark));
  }

  [[nodiscard]] bool is_set_aside(std::size_t column) const {
    return contains(ignored_, column) || schema_.group == column;
  }

  void choose_targets() {
    schema_.targets = resolve(options_.targets, "--target");
    for (const std::size_t column : schema_.targets) {
      if (is_set_aside(column)) fail(column, "a target cannot be given to --ignore or --group too");
    }
    if (!schema_.targets.empty()) return;

    const std::size_t width = table_.columns.size();
    for (std::size_t column = width - table_.declared_targets; column < width; ++column) {
      if (!is_set_aside(column)) schema_.targets.push_back(column);
    }
    for (std::size_t column = width; column > 0 && schema_.targets.empty(); --column) {
      if (!is_set_aside(column - 1)) schema_.targets.push_back(column - 1);
    }
    if (schema_.targets.empty()) {
      throw InputError(fmt::format("{}: no column is left to be the target", table_.source));
    }
  }

  void require_numbers(std::size_t column, std::string_view advice) const {
    for (const std::size_t row : rows_) {
      if (table_.columns[column].is_text(row)) refuse_text_cell(table_, row, column, advice);
    }
  }

  Task task_of_several_targets() {
    for (const std::size_t target : schema_.targets) {
      require_numbers(target, "; a column of class labels must be the only --target");
    }
    const bool one_hot = is_one_hot(table_, schema_.targets, rows_);
    if (options_.task == Task::kClassify && !one_hot) {
      fail(schema_.targets[0],
           "to classify, several targets must have a single 1 in each row and "
           "otherwise 0 or -1; give one --target, or pass --task regress");
    }
    return options_.task.value_or(one_hot ? Task::kClassify : Task::kRegress);
  }

  Task task_of_one_target() {
    const std::size_t target = schema_.targets[0];
    const ColumnKind kind = find_kind(table_.columns[target]);
    const auto labels = distinct_labels(table_.columns[target], rows_, kMaxCategories);
    if (labels.size() == 1) {
      fail(target, fmt::format("the target is {} in every row; choose another with --target",
                               excerpt(labels[0])));
    }
    const bool few_whole_numbers =
        kind.whole && labels.size() <= kMostInferredClasses && 2 * labels.size() <= rows_.size();
    const bool names_classes =
        contains(categorical_, target) || kind.content == Content::kCategories ||
        (kind.content == Content::kNumbers && (labels.size() == 2 || few_whole_numbers));
    const Task task = options_.task.value_or(names_classes ? Task::kClassify : Task::kRegress);
    if (task == Task::kRegress) {
      require_numbers(target, "; if the target names classes, pass --task classify");
    } else if (labels.size() > kMaxCategories) {
      fail(target, fmt::format("the target has more than {} classes; choose another with --target, "
                               "or pass --task regress for amounts",
                               kMaxCategories));
    } else {
      note_misspellings(target, labels);
    }
    return task;
  }

  /// Labels are taken as written, though `Yes` beside `yes`, or a lone label among common ones, may
  /// be a slip of the hand.
  void note_misspellings(std::size_t column, const std::vector<std::string>& labels) {
    std::map<std::string, std::string_view> by_look;
    for (const std::string& label : labels) {
      std::string look = lower_case(label);
      if (look.ends_with('.')) look.pop_back();
      const auto [first, is_new] = by_look.try_emplace(look, label);
      if (is_new) continue;
      note(column,
           fmt::format("{} and {} count as different; if they are the same, spell them alike",
                       excerpt(first->second), excerpt(label)));
      return;
    }
    constexpr std::size_t kCommon = 5;
    if (noted_lone_label_ || rows_.size() < kCommon * labels.size()) return;
    const LabelMatcher matcher(table_.columns[column], labels);
    std::vector<std::size_t> counts(labels.size());
    for (const std::size_t row : rows_) {
      if (const int label = matcher.match(row); label >= 0) ++counts[label];
    }
    const auto lone = std::ranges::find(counts, 1);
    if (lone == counts.end()) return;
    note(column, fmt::format("{} occurs only once; check its spelling",
                             excerpt(labels[lone - counts.begin()])));
    noted_lone_label_ = true;
  }

  void choose_inputs() {
    Positions candidates;
    for (std::size_t column = 0; column < table_.columns.size(); ++column) {
      if (!is_set_aside(column) && !contains(schema_.targets, column)) candidates.push_back(column);
    }
    // A FANN or PROBEN1 header vouches for its inputs, and a lone input is what the user means.
    const bool trusted = table_.declared_targets > 0 || candidates.size() == 1;
    for (const std::size_t column : candidates) consider_input(column, trusted);
    if (schema_.inputs.empty()) {
      throw InputError(fmt::format(
          "{}: none of its {} columns is left as an input; a table needs inputs beside the target, "
          "set apart by commas, semicolons, tabs or spaces (--keep admits ids and dates)",
          table_.source, table_.columns.size()));
    }
  }

  void consider_input(std::size_t column, bool trusted) {
    ColumnKind kind = find_kind(table_.columns[column]);
    // pandas and R write their row labels under an empty first name.
    const bool is_unnamed_first =
        table_.has_header && table_.columns[column].name() == default_column_name(0);
    if (is_unnamed_first && kind.whole) kind.unfit_as_input = "row labels";
    const bool told_categorical = contains(categorical_, column);
    const bool wanted = told_categorical || contains(kept_, column) ||
                        (trusted && kind.content == Content::kNumbers);
    if (kind.content == Content::kEmpty) return note(column, "left out, as it has no values");
    if (!wanted && !kind.unfit_as_input.empty()) {
      return note(column, fmt::format("left out, as it seems to hold {}; --keep {} uses it",
                                      kind.unfit_as_input, column + 1));
    }
    if (kind.content == Content::kFaultyNumbers && !told_categorical) {
      refuse_text_cell(table_, kind.faulty_row, column,
                       fmt::format("; or pass --ignore {0} or --categorical {0}", column + 1));
    }
    const bool categorical = told_categorical || kind.content == Content::kCategories;
    if (categorical) check_categories(column, told_categorical);
    if (!wanted) note_doubts(column, kind);
    schema_.inputs.push_back({column, categorical});
  }

  void check_categories(std::size_t column, bool told_categorical) {
    const auto labels = distinct_labels(table_.columns[column], rows_, kMaxCategories);
    if (labels.size() > kMaxCategories) {
      fail(column, fmt::format("an input may have {} categories at most; merge some, or pass "
                               "--ignore {}",
                               kMaxCategories, column + 1));
    }
    if (!told_categorical && !labels.empty() && parse_number(labels.front())) {
      note(column, fmt::format("read as categories, as it mixes numbers with texts such as {}",
                               excerpt(table_.columns[column].texts().front())));
    }
    note_misspellings(column, labels);
  }

  void note_doubts(std::size_t column, ColumnKind kind) {
    if (kind.doubt.empty() && kind.whole && gives_target_away(table_, schema_, rows_, column)) {
      kind.doubt = "it nearly gives the target on its own";
    }
    if (kind.doubt.empty()) return;
    note(column, fmt::format("{0}; if it is an id or a time, pass --ignore {1} or --group {1}",
                             kind.doubt, column + 1));
  }

  const Table& table_;
  const SchemaOptions& options_;
  Notes& notes_;
  Positions ignored_;
  Positions kept_;
  Positions categorical_;
  Rows rows_;  // those with targets
  Schema schema_;
  bool noted_lone_label_ = false;  // one example is enough
};

}  // namespace

Schema choose_schema(const Table& table, const SchemaOptions& options, Notes& notes) {
  return SchemaChooser(table, options, notes).choose();
}

Rows rows_with_targets(const Table& table, const Schema& schema) {
  Rows rows = table.all_rows();
  for (const std::size_t target : schema.targets) {
    std::erase_if(rows, [&](std::size_t row) { return table.columns[target].is_missing(row); });
  }
  return rows;
}

}  // namespace cascore
