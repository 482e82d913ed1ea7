#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "sw/data/delimited_file.h"
#include "sw/data/encoding.h"
#include "sw/data/live_layout.h"

namespace cascore {

/// Some rows, and then what is wrong with each of the faulty ones that follow them.
struct TablePart {
  std::optional<Table> table;  ///< None until the columns are known. It may have no rows.
  Notes bad_rows{};
};

/// The table that a model is to answer, a part at a time. A delimited one may be of any length, and
/// takes constant memory. Throws InputError.
///
/// A live table is handed out as it arrives: next() waits only if it has nothing to give, and a
/// faulty row does not end it. No result depends on where its parts end.
class TableParts {
 public:
  TableParts(std::istream& input, std::string source, const ReadOptions& options, bool live);

  /// Up to so many rows, or without a limit all of a file. A FANN or PROBEN1 file is one part.
  std::optional<TablePart> next(const Encoding& encoding, std::optional<std::size_t> rows);

  [[nodiscard]] Notes closing_notes() const;

 private:
  TablePart begin_live(const Encoding& encoding);
  std::optional<TablePart> next_live(std::size_t rows);

  LineReader lines_;
  ReadOptions options_;
  bool live_;
  std::optional<Table> patterns_;
  std::optional<LiveLayout> live_layout_;
  std::optional<DelimitedReader> delimited_;
  /// A first row without its targets may be the end of one that had them. The second decides.
  int rows_on_trial_ = 0;
  bool ended_ = false;
};

}  // namespace cascore
