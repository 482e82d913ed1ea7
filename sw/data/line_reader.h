#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cascore {

/// Reads UTF-8 text line by line in constant memory, so pipes work as well as files.
/// Lines may end in LF, CRLF or CR. Bad bytes and passed limits throw InputError.
class LineReader {
 public:
  LineReader(std::istream& input, std::string source);

  /// The first lines, without consuming them. Call it before next(), which ends their life.
  std::vector<std::string_view> preview(std::size_t most_lines);

  /// The next line without its line end, valid until the next call; nothing at the end.
  std::optional<std::string_view> next();

  /// All the lines that are left, each ended by LF.
  std::string rest();

  /// Starts the limit on a file's size anew, for a caller that has let go of what it read.
  void forget_bytes() { bytes_read_ = 0; }

  /// The 1-based number of the line that next() returned last.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] const std::string& source() const { return source_; }

  /// Throws an InputError that names the file and a line.
  [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

 private:
  /// Waits for so many whole lines and no more, so that a live pipe is read as it comes.
  void refill(std::size_t lines);
  void read_what_has_arrived();
  std::optional<std::string_view> take_buffered_line();
  void check(std::string_view line) const;

  std::istream& input_;
  std::string source_;
  std::string buffer_;
  std::string_view unread_;
  std::size_t bytes_read_ = 0;
  std::size_t line_ = 0;
};

/// Throws InputError if `bytes` is more than a data file may hold.
void check_file_size(std::string_view source, std::size_t bytes);

}  // namespace cascore
