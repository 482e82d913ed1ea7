#pragma once

#include <csv.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cascore {

/// The separator that stands for any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

/// Replaces `fields` with the parts of `line` between runs of spaces and tabs.
void split_at_blanks(std::string_view line, std::vector<std::string_view>& fields);

/// Cuts lines into the trimmed fields of records. Quotes follow RFC 4180, so a record may go on
/// over several lines.
class FieldSplitter {
 public:
  enum class Status { kComplete, kInsideQuotes, kStrayQuote };

  explicit FieldSplitter(char separator);
  FieldSplitter(const FieldSplitter&) = delete;
  FieldSplitter& operator=(const FieldSplitter&) = delete;
  ~FieldSplitter();

  /// Starts a record, or goes on with it after kInsideQuotes.
  Status feed(std::string_view line);

  /// Takes the line as a whole record: a quote that it leaves open is a stray one.
  Status feed_whole(std::string_view line);

  /// The fields of a complete record; valid as long as its line is, and until the next feed().
  [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }

  /// After a status other than kComplete, the zero-based field in which the trouble lies.
  [[nodiscard]] std::size_t open_field() const { return unquoted_.size(); }

 private:
  void start_parser();
  Status drop_record();
  void split_plain(std::string_view line);
  Status split_quoted(std::string_view line);

  char separator_;
  Status status_ = Status::kComplete;
  csv_parser parser_{};
  std::vector<std::string> unquoted_;
  std::vector<std::string_view> fields_;
};

}  // namespace cascore
