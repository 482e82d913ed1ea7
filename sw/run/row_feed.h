#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "sw/data/table_parts.h"
#include "sw/run/pipes.h"

namespace cascore {

/// Whether DATA is anything but a named file, so that its rows cannot be mended and read again.
bool is_live(const std::string& data);

/// The rows of DATA, encoded for a model, a few at a time. If DATA is live they come as they
/// arrive, and a faulty one is only reported; in a file it throws InputError. A signal ends DATA.
class RowFeed {
 public:
  struct Listener {
    /// Called once, when the columns are known to suit the model.
    std::function<void(const Table&)> on_columns;
    /// Called in the row's turn: next() has returned all rows before it, and none after it.
    std::function<void(const std::string& fault)> on_bad_row;
    std::function<void(const std::string&)> on_note;
  };

  /// Does not wait for a live DATA. If `whole`, a file is checked to its end before any row is
  /// handed out.
  RowFeed(const std::string& data, const ReadOptions& options, bool whole, Listener listener);

  /// At least one row and at most `most`; or nothing, at the end.
  std::optional<EncodedRows> next(const Encoding& encoding, std::size_t most);

  [[nodiscard]] std::int64_t bad_rows() const { return bad_rows_; }

 private:
  [[nodiscard]] bool must_end() const;
  bool read_part(const Encoding& encoding);
  std::optional<TablePart> next_part(const Encoding& encoding);
  std::optional<EncodedRows> encode(const Encoding& encoding, std::size_t most);
  void report(const std::string& fault);

  std::string source_;
  ReadOptions options_;
  bool live_;
  bool whole_;
  Listener listener_;
  std::optional<InputPipe> pipe_;
  std::istream input_{nullptr};
  std::optional<TableParts> parts_;
  std::optional<TablePart> builtin_;

  TablePart part_;
  std::size_t next_row_ = 0;  ///< Of that part.
  bool knows_columns_ = false;
  bool has_given_rows_ = false;
  std::int64_t bad_rows_ = 0;
};

/// Reads a file to its end, and throws what a RowFeed would. A live DATA is left alone.
void check_rows(const std::string& data, const ReadOptions& options, const Encoding& encoding);

}  // namespace cascore
