#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sw/base/input_error.h"

namespace cascore {

/// A fault that is confined to one line. Reading may go on with the next.
class BadLine : public InputError {
 public:
  using InputError::InputError;
};

/// Reads UTF-8 text line by line in constant memory, so pipes work as well as files.
/// Lines may end in LF, CRLF or CR. Bad bytes and overlong lines throw BadLine, and other faults
/// InputError.
class LineReader {
 public:
  LineReader(std::istream& input, std::string source);

  /// The first lines, without consuming them. Call it before next(), which ends their life.
  std::vector<std::string_view> preview(std::size_t most_lines);

  /// The same for the first line that is not blank, unchecked. It waits for no other line.
  std::string_view preview_first_text();

  /// The next line without its line end, valid until the next call; nothing at the end.
  std::optional<std::string_view> next();

  /// Has next() give the line again that it has just returned.
  void put_back();

  /// Whether a whole line has arrived, so that next() would not wait.
  bool has_line();

  /// All the lines that are left, each ended by LF.
  std::string rest();

  /// Starts the limit on a file's size anew, for a caller that has let go of what it read.
  void forget_bytes() { bytes_read_ = 0; }

  /// The 1-based number of the line that next() returned last.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] const std::string& source() const { return source_; }

  /// A message that names the file and a line, and a BadLine with it.
  [[nodiscard]] std::string describe(std::size_t line, std::string_view cause) const;
  [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

 private:
  /// Waits for so many whole lines and no more, so that a live pipe is read as it comes.
  void refill(std::size_t lines);
  void read_what_has_arrived();
  void mend_line_ends(std::size_t from);
  std::optional<std::string_view> take_buffered_line();
  void check(std::string_view line) const;

  std::istream& input_;
  std::string source_;
  std::string buffer_;
  std::string_view unread_;
  std::size_t bytes_read_ = 0;
  std::size_t line_ = 0;
  std::string_view unread_before_line_;
  bool ended_in_cr_ = false;
  bool in_overlong_line_ = false;
};

/// Throws InputError if `bytes` is more than a data file may hold.
void check_file_size(std::string_view source, std::size_t bytes);

}  // namespace cascore
