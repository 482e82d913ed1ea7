#include "sw/data/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sw/base/input_error.h"
#include "sw/data/categories.h"
#include "sw/data/cell_text.h"
#include "sw/data/column_kind.h"
#include "sw/data/data_limits.h"
#include "sw/data/id_check.h"
#include "sw/data/missing_marks.h"

namespace cascore {
namespace {

using Content = ColumnKind::Content;
using Positions = std::vector<std::size_t>;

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

Positions resolve(const Table& table, const std::vector<std::string>& given,
                  std::string_view option) {
  Positions positions;
  for (const std::string& name : given) {
    const std::size_t column = table.resolve_column(name, option);
    if (!contains(positions, column)) positions.push_back(column);
  }
  return positions;
}

class SchemaChooser {
 public:
  SchemaChooser(const Table& table, const SchemaOptions& options, Notes& notes)
      : table_(table),
        options_(options),
        notes_(notes),
        ignored_(resolve(table, options.ignored, "--ignore")),
        kept_(resolve(table, options.kept, "--keep")),
        categorical_(resolve(table, options.categorical, "--categorical")) {}

  Schema choose_targets() {
    if (options_.group) schema_.group = table_.resolve_column(*options_.group, "--group");
    find_targets();
    if (!options_.marks && schema_.targets.size() == 1) {
      refuse_doubtful_marks(table_, schema_.targets[0]);
    }
    schema_.classes_as_written = contains(categorical_, schema_.targets[0]);
    schema_.keeps_wild_targets = std::ranges::find_first_of(kept_, schema_.targets) != kept_.end();
    rows_ = rows_with_targets(table_, schema_);
    if (rows_.empty()) {
      fail(schema_.targets.back(),
           "no row has a value for the target; choose another with --target");
    }
    schema_.task = schema_.targets.size() == 1 ? task_of_one_target() : task_of_several_targets();
    return schema_;
  }

  Schema choose() {
    choose_targets();
    choose_inputs();
    return schema_;
  }

 private:
  [[noreturn]] void fail(std::size_t column, std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", table_.place(column), cause));
  }

  void note(std::size_t column, std::string_view remark) {
    notes_.push_back(fmt::format("{}: {}", table_.place(column), remark));
  }

  [[nodiscard]] bool is_set_aside(std::size_t column) const {
    return contains(ignored_, column) || schema_.group == column;
  }

  void find_targets() {
    schema_.targets = resolve(table_, options_.targets, "--target");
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
    const auto labels =
        distinct_labels(table_.columns[target], rows_, kMaxCategories, schema_.classes_as_written);
    if (labels.size() == 1) {
      fail(target, fmt::format("the target is {} in every row; choose another with --target",
                               excerpt(labels[0])));
    }
    const std::size_t values = kind.different_numbers;
    const bool few_whole_numbers =
        kind.whole && values <= kManyValues && 2 * values <= rows_.size();
    const bool names_classes =
        schema_.classes_as_written ||
        (kind.content == Content::kNumbers ? values <= 2 || few_whole_numbers
                                           : kind.content != Content::kFaultyNumbers);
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
      const auto number = parse_number(label);
      std::string look = number ? format_number(*number) : lower_case(label);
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
    const std::vector<InputCandidate> candidates = input_candidates(table_, options_, schema_);
    // A FANN or PROBEN1 header vouches for its inputs, and a lone input is what the user means.
    const bool trusted = table_.declared_targets > 0 || candidates.size() == 1;
    const LeakCheck leaks(table_, schema_, rows_);
    for (const InputCandidate& candidate : candidates) consider_input(candidate, trusted, leaks);
    if (schema_.inputs.empty()) {
      throw InputError(fmt::format(
          "{}: none of its {} columns is left as an input; a table needs inputs beside the target, "
          "set apart by commas, semicolons, tabs or spaces (--keep admits ids and dates)",
          table_.source, table_.columns.size()));
    }
  }

  void consider_input(const InputCandidate& candidate, bool trusted, const LeakCheck& leaks) {
    const auto [column, kept, told_categorical] = candidate;
    const ColumnKind kind = find_kind(table_.columns[column]);
    if (kind.content == Content::kEmpty) return note(column, "left out, as it has no values");
    const bool wanted = told_categorical || kept || (trusted && kind.content == Content::kNumbers);
    if (!wanted && !admits(column, check_for_id(table_, column, kind, schema_.task, leaks))) return;
    if (kind.content == Content::kFaultyNumbers && !told_categorical) {
      refuse_text_cell(table_, kind.first_text_row, column,
                       fmt::format("; or pass --ignore {0} or --categorical {0}", column + 1));
    }
    const bool categorical = told_categorical || kind.content != Content::kNumbers;
    if (categorical) check_categories(column, told_categorical);
    schema_.inputs.push_back({column, categorical, told_categorical});
  }

  bool admits(std::size_t column, const Verdict& verdict) {
    using Action = Verdict::Action;
    if (verdict.action == Action::kAsk) {
      fail(column, fmt::format("{0}; to say what it is, pass --ignore {1} for "
                               "an id or a time, --group {1} for a subject with several rows, or "
                               "--keep {1} or --categorical {1} for an input",
                               verdict.reason, column + 1));
    }
    if (verdict.action == Action::kLeaveOut) {
      note(column, fmt::format("left out, as it seems to hold {}; --keep {} uses it",
                               verdict.reason, column + 1));
    } else if (verdict.action == Action::kUseWithNote) {
      note(column, fmt::format("{0}; if it is an id or a time, pass --ignore {1} or --group {1}",
                               verdict.reason, column + 1));
    }
    return verdict.action != Action::kLeaveOut;
  }

  void check_categories(std::size_t column, bool told_categorical) {
    const auto labels =
        distinct_labels(table_.columns[column], rows_, kMaxCategories, told_categorical);
    // Beside two categories or more, a missing cell has signals of its own, as a label would.
    if (labels.size() == 1 && !options_.marks) refuse_doubtful_marks(table_, column);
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

Schema choose_targets(const Table& table, const SchemaOptions& options, Notes& notes) {
  return SchemaChooser(table, options, notes).choose_targets();
}

std::vector<InputCandidate> input_candidates(const Table& table, const SchemaOptions& options,
                                             const Schema& schema) {
  const Positions ignored = resolve(table, options.ignored, "--ignore");
  const Positions kept = resolve(table, options.kept, "--keep");
  const Positions categorical = resolve(table, options.categorical, "--categorical");
  std::vector<InputCandidate> candidates;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (contains(ignored, column) || contains(schema.targets, column) || schema.group == column) {
      continue;
    }
    candidates.push_back({column, contains(kept, column), contains(categorical, column)});
  }
  return candidates;
}

bool agrees_with(const Schema& schema, const Table& table, const SchemaOptions& options) {
  Schema as_told = schema;
  if (!options.group) as_told.group.reset();
  std::size_t inputs = 0;
  for (const auto& [column, kept, categorical] : input_candidates(table, options, as_told)) {
    const auto input = std::ranges::find(schema.inputs, column, &Schema::Input::column);
    if (input != schema.inputs.end()) {
      inputs += !categorical || input->categorical ? 1 : 0;
    } else if ((kept || categorical) &&
               find_kind(table.columns[column]).content != Content::kEmpty) {
      return false;
    }
  }
  return inputs == schema.inputs.size() && options.task.value_or(schema.task) == schema.task &&
         (options.targets.empty() ||
          resolve(table, options.targets, "--target") == schema.targets) &&
         (!options.group || table.resolve_column(*options.group, "--group") == schema.group);
}

Rows rows_with_targets(const Table& table, const Schema& schema) {
  Rows rows = table.all_rows();
  for (const std::size_t target : schema.targets) {
    std::erase_if(rows, [&](std::size_t row) { return table.columns[target].is_missing(row); });
  }
  return rows;
}

}  // namespace cascore
