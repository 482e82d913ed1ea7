#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sw/data/table.h"
#include "sw/learn/samples.h"

namespace cascore {

/// What a word such as `NA` is in a column of texts.
enum class Marks { kMissing, kLabels };

/// What the user says about columns, each given by name or 1-based position.
struct SchemaOptions {
  std::vector<std::string> targets;      ///< --target; by default the file's own, or the last
  std::vector<std::string> ignored;      ///< --ignore
  std::vector<std::string> kept;         ///< --keep: used as it is, whatever it looks like
  std::vector<std::string> categorical;  ///< --categorical: its numbers are names, not amounts
  std::optional<std::string> group;      ///< --group: not an input; its rows stay together
  std::optional<Task> task;              ///< --task
  std::optional<Marks> marks{};          ///< --na missing|label
};

/// The part that each column of a table plays. It holds no statistic of the rows.
struct Schema {
  struct Input {
    std::size_t column = 0;
    bool categorical = false;
    bool as_written = false;  ///< even `1` and `1.0` are different categories
  };

  Task task = Task::kClassify;
  std::vector<Input> inputs;
  std::vector<std::size_t> targets;  ///< several targets of a classification are one-hot
  std::optional<std::size_t> group;
  bool classes_as_written = false;
  bool keeps_wild_targets = false;
};

/// A column that is neither a target nor set aside, and what the options say about it.
struct InputCandidate {
  std::size_t column = 0;
  bool kept = false;
  bool categorical = false;
};

/// Decides the task and the columns' parts, and notes each column that it leaves out or doubts.
/// Throws InputError, also to ask about a column that the table leaves open.
Schema choose_schema(const Table& table, const SchemaOptions& options, Notes& notes);

/// The first half of that: all but the inputs, and the columns that are left to choose them from.
Schema choose_targets(const Table& table, const SchemaOptions& options, Notes& notes);
std::vector<InputCandidate> input_candidates(const Table& table, const SchemaOptions& options,
                                             const Schema& schema);

/// Whether a schema follows each of the options that is given. Throws InputError.
bool agrees_with(const Schema& schema, const Table& table, const SchemaOptions& options);

/// The rows in which no target is missing.
Rows rows_with_targets(const Table& table, const Schema& schema);

}  // namespace cascore
