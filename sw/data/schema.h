#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sw/data/table.h"
#include "sw/learn/samples.h"

namespace cascore {

/// What the user says about columns, each given by name or 1-based position.
struct SchemaOptions {
  std::vector<std::string> targets;      ///< --target; by default the file's own, or the last
  std::vector<std::string> ignored;      ///< --ignore
  std::vector<std::string> kept;         ///< --keep: an input, even if it looks like an id
  std::vector<std::string> categorical;  ///< --categorical: its numbers are names, not amounts
  std::optional<std::string> group;      ///< --group: not an input; its rows stay together
  std::optional<Task> task;              ///< --task
};

/// The part that each column of a table plays. It holds no statistic of the rows.
struct Schema {
  struct Input {
    std::size_t column = 0;
    bool categorical = false;
  };

  Task task = Task::kClassify;
  std::vector<Input> inputs;
  std::vector<std::size_t> targets;  ///< several targets of a classification are one-hot
  std::optional<std::size_t> group;
};

/// Decides the task and the columns' parts, and notes each column that it leaves out or doubts.
/// Throws InputError.
Schema choose_schema(const Table& table, const SchemaOptions& options, Notes& notes);

/// The rows in which no target is missing.
Rows rows_with_targets(const Table& table, const Schema& schema);

}  // namespace cascore
