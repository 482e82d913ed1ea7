#pragma once

#include <optional>

#include "sw/data/encoding.h"
#include "sw/data/line_reader.h"
#include "sw/data/table_layout.h"

namespace cascore {

/// Works out the layout of a table that arrives line by line. It cannot wait for a sample of rows,
/// so it goes by the columns that a model expects: the first line that names its inputs is the
/// header, and the first that holds values for them is a row.
class LiveLayout {
 public:
  /// `has_header` is the user's word, if given.
  LiveLayout(LineReader& reader, const Encoding& encoding, std::optional<bool> has_header);

  /// Reads until it knows the layout, and leaves the first row unread; or returns nothing as soon
  /// as it has met a faulty row. Adds what is wrong with each such row to `bad_rows`. Throws
  /// InputError if the table ends, or if it goes on and shows no layout.
  std::optional<TableLayout> find(Notes& bad_rows);

  /// The layout of the next line, if that is a row with all columns of the training table. It waits
  /// for the line, and leaves it unread.
  std::optional<TableLayout> full_row_ahead();

 private:
  /// A line that is neither the header nor a row, as far as is known.
  struct Unexplained {
    std::size_t line = 0;
    std::string text;
  };

  std::optional<TableLayout> judge(std::string_view text, Notes& bad_rows);
  [[nodiscard]] std::optional<TableLayout> as_header(std::string_view text) const;
  [[nodiscard]] TableLayout under_header(char separator, std::vector<std::string> names,
                                         std::size_t line) const;
  [[nodiscard]] std::optional<TableLayout> header_above(char separator, std::size_t width) const;
  void give_up_on_unexplained(Notes& bad_rows);
  [[nodiscard]] std::string misfit() const;

  LineReader& reader_;
  const Encoding& encoding_;
  std::optional<bool> has_header_;
  std::string separators_ = ",\t;| ";
  std::vector<Unexplained> unexplained_;
};

}  // namespace cascore
