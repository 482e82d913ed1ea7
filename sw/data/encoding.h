#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sw/data/scaling.h"
#include "sw/data/schema.h"
#include "sw/data/table.h"
#include "sw/learn/samples.h"

namespace cascore {

/// A table column that feeds the network: a number, or categories.
struct InputColumn {
  std::string name;
  std::size_t position = 0;
  std::vector<std::string> categories;  ///< empty for a number, which has the fields below
  AffineMap map;
  double fill = 0;  ///< stands in for a missing cell: the training mean, or its robust form
  double least = 0;
  double greatest = 0;
  /// These hold only while a stream follows the column's range, and are not saved.
  bool is_unclamped = false;
  bool may_be_absent = false;

  /// How many network inputs it feeds.
  [[nodiscard]] std::size_t width() const;
  /// Whether it had one value in the training rows.
  [[nodiscard]] bool is_constant() const {
    return categories.empty() ? least == greatest : categories.size() == 1;
  }
  bool operator==(const InputColumn&) const = default;
};

struct TargetColumn {
  std::string name;
  std::size_t position = 0;
  AffineMap map;  ///< used by regression only

  bool operator==(const TargetColumn&) const = default;
};

/// One input of the network. A category's is named `column=category`, and maps 0 or 1.
struct NetworkInput {
  std::string name;
  AffineMap map;
};

/// The right answers for some rows, in the user's terms.
struct Answers {
  static constexpr int kUnseenClass = -1;

  std::vector<bool> known;     ///< for each row: false if its target is missing
  std::vector<int> classes;    ///< classification: an index into Encoding::classes for each row
  std::vector<double> values;  ///< regression: row after row, a value for each target
};

/// The cells that encoding could not take at face value.
struct EncodeCounts {
  std::size_t imputed = 0;
  std::size_t outside_range = 0;
  std::size_t clamped = 0;
  std::size_t unseen_categories = 0;
  std::size_t unseen_classes = 0;

  /// A sentence for each count above zero, each beginning with `subject`.
  [[nodiscard]] Notes describe(const std::string& subject) const;
};

/// Rows ready for a network. A row whose answer is not known has targets of 0.
struct EncodedRows {
  Samples samples;
  Answers answers;
  EncodeCounts counts;

  [[nodiscard]] bool empty() const { return samples.rows() == 0; }
};

/// The translation between a user's table and a network's inputs and outputs.
/// Two classes share one output (-1 for the first, +1 for the second); more have an output each.
struct Encoding {
  Task task = Task::kClassify;
  bool has_header = true;              ///< whether the training table named its columns
  bool clamps = true;                  ///< false for a net that was trained without kInputLimit
  bool single_precision = false;       ///< true for a net whose numbers were rounded before scaling
  std::size_t table_width = 0;         ///< all columns of the training table, used or not
  bool has_unclamped_targets = false;  ///< while a stream follows their ranges; not saved
  std::vector<InputColumn> inputs;
  std::vector<InputColumn> constants;  ///< no inputs, until a stream takes them up
  std::vector<TargetColumn> targets;
  std::vector<std::string> classes;  ///< of one-hot targets, these are the columns' names

  [[nodiscard]] std::size_t input_count() const;
  [[nodiscard]] std::size_t output_count() const;
  [[nodiscard]] std::vector<NetworkInput> network_inputs() const;

  /// Where a table keeps the inputs, and all of the targets or none. Columns are matched by name,
  /// or by position if either table lacks a header. Throws InputError.
  [[nodiscard]] Schema columns_in(const Table& table) const;

  /// Encodes a table, or some rows of it. The targets may be absent. Throws InputError.
  [[nodiscard]] EncodedRows encode(const Table& table) const;
  [[nodiscard]] EncodedRows encode(const Table& table, std::span<const std::size_t> rows) const;

  /// The index into `classes` that one row of outputs stands for. Ties go to the lowest.
  [[nodiscard]] std::size_t decode_class(const RowMatrix& outputs, Eigen::Index row) const;

  /// One row of outputs in the user's terms: a class label, or a value for each target.
  [[nodiscard]] std::vector<std::string> decode(const RowMatrix& outputs, Eigen::Index row) const;

  /// The headings of what decode() returns.
  [[nodiscard]] std::vector<std::string> decoded_names() const;

  /// The misclassified fraction, or the RMSE over all targets in their own units, of the rows whose
  /// answer is known; nothing if there are none. A class unseen in training is always wrong.
  [[nodiscard]] std::optional<double> error(const RowMatrix& outputs, const Answers& answers) const;

  bool operator==(const Encoding&) const = default;
};

/// Learns scaling, categories and classes from `training_rows` alone, all of which must have their
/// targets. Leaves out, with a note, the inputs that are constant there. Throws InputError.
Encoding learn_encoding(const Table& table, const Schema& schema,
                        std::span<const std::size_t> training_rows, Scaling scaling, Notes& notes);

/// An exact round trip. from_json() throws InputError, naming the field, for an invalid encoding.
void to_json(nlohmann::json& json, const Encoding& encoding);
void from_json(const nlohmann::json& json, Encoding& encoding);

}  // namespace cascore
