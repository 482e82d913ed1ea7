#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "sw/data/encoding.h"
#include "sw/data/holdout.h"
#include "sw/data/read_options.h"
#include "sw/data/schema.h"
#include "sw/data/table.h"

namespace cascore {

struct DataOptions {
  std::string data;                       ///< DATA: a path, `-` or a built-in problem
  std::optional<std::string> validation;  ///< --validation
  std::optional<std::string> test;        ///< --test
  ReadOptions read;
  SchemaOptions schema;
};

/// Everything that does not depend on the seed. Runs may share one across threads.
struct Problem {
  Table data;
  std::optional<Table> validation;
  std::optional<Table> test;
  Schema schema;
  Notes notes;  ///< about the files and their columns
};

/// Reads each file once and decides the task and the columns' parts. Throws InputError.
Problem load_problem(const DataOptions& options);

/// The same for a table in memory. A table with its own split is divided into its three parts.
Problem make_problem(Table data, const SchemaOptions& options = {});

/// load_problem() for columns whose parts are known: `adapt` may change each table as it is read,
/// and `choose` gives the schema of DATA.
Problem load_problem_with(const DataOptions& options, const std::function<void(Table&)>& adapt,
                          const std::function<Schema(const Table&, Notes&)>& choose);

enum class Holdout {
  kRandom,  ///< stratified by class; whole groups if the schema has a group column
  kLast,    ///< the last rows, for a time series
};

struct PrepareOptions {
  double holdout_fraction = 0.15;  ///< may be 0; not used if the problem has validation rows
  Holdout holdout = Holdout::kRandom;
  Scaling scaling = Scaling::kRange;
  bool repeats_together = true;  ///< whether random rows take their copies with them
  bool for_whole_net = false;    ///< see regression_scaling.h
};

/// Divides the rows that have their targets, in the way of prepare(). Throws InputError.
RowSplit split_rows(const Problem& problem, const PrepareOptions& options, std::uint64_t seed);

/// The rows that a run learns from. Those held out are of the validation table, if there is one.
struct ChosenRows : RowSplit {
  std::size_t table_rows = 0;  ///< all rows of Problem::data, chosen or not
};

/// One run's view of a problem. A part's error is `encoding.error(outputs, part.answers)`.
/// Every row has its targets; a part that the problem lacks is empty().
struct Prepared {
  Encoding encoding;
  EncodedRows training;
  EncodedRows validation;
  EncodedRows test;
  Notes notes;  ///< about this split; Problem::notes are not repeated
  ChosenRows rows{};
};

/// Leaves out wild targets, holds rows out, learns the encoding from the rest and encodes each
/// part. Throws InputError.
Prepared prepare(const Problem& problem, const PrepareOptions& options, std::uint64_t seed);

/// The last step of that alone.
Prepared encode_parts(const Problem& problem, const PrepareOptions& options,
                      const Encoding& encoding, const ChosenRows& rows);

}  // namespace cascore
