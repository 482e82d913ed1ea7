#include "sw/data/line_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <istream>
#include <locale>

#include "sw/data/data_limits.h"

namespace cascore {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool is_utf8_text(std::string_view text) {
  unsigned char unusual = 0;  // its top bit is set by a NUL or a byte beyond ASCII
  for (const unsigned char c : text) unusual |= c | (c - 1);
  if (unusual < 0x80) return true;

  using Utf8 = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const std::u8string bytes(text.begin(), text.end());
  std::mbstate_t state{};
  const std::size_t valid = std::use_facet<Utf8>(std::locale::classic())
                                .length(state, bytes.data(), &bytes[bytes.size()], bytes.size());
  return valid == text.size() && !text.contains('\0');
}

}  // namespace

void check_file_size(std::string_view source, std::size_t bytes) {
  if (bytes > kMaxFileBytes) {
    throw InputError(fmt::format("{}: a data file may hold {} GiB at most; use fewer rows", source,
                                 kMaxFileBytes >> 30));
  }
}

LineReader::LineReader(std::istream& input, std::string source)
    : input_(input), source_(std::move(source)), buffer_(2 * kMaxLineBytes, '\0') {
  refill(1);
  if (unread_.starts_with(kByteOrderMark)) unread_.remove_prefix(kByteOrderMark.size());
}

std::vector<std::string_view> LineReader::preview(std::size_t most_lines) {
  refill(most_lines);
  const std::string_view start = unread_;
  std::vector<std::string_view> lines;
  while (lines.size() < most_lines) {
    const auto line = take_buffered_line();
    if (!line) break;
    lines.push_back(*line);
  }
  unread_ = start;
  line_ = 0;
  return lines;
}

std::string_view LineReader::preview_first_text() {
  for (std::size_t lines = 1;; ++lines) {
    refill(lines);
    const std::string_view text =
        unread_.substr(std::min(unread_.find_first_not_of(" \t\r\n"), unread_.size()));
    const std::size_t end = text.find('\n');
    if (end != std::string_view::npos || input_.eof() || unread_.size() == buffer_.size()) {
      return text.substr(0, end);
    }
  }
}

std::optional<std::string_view> LineReader::next() {
  while (in_overlong_line_) {
    refill(1);
    const std::size_t end = unread_.find('\n');
    in_overlong_line_ = end == std::string_view::npos && !input_.eof();
    unread_.remove_prefix(end == std::string_view::npos ? unread_.size() : end + 1);
  }
  if (const auto line = take_buffered_line()) return line;
  refill(1);
  return take_buffered_line();
}

void LineReader::put_back() {
  unread_ = unread_before_line_;
  --line_;
}

bool LineReader::has_line() {
  const auto is_buffered = [this] { return unread_.contains('\n'); };
  if (in_overlong_line_) return false;
  const bool has_room = unread_.size() < buffer_.size();
  if (!is_buffered() && has_room && !input_.eof() && input_.rdbuf()->in_avail() > 0) {
    refill(0);
    read_what_has_arrived();
  }
  return is_buffered();
}

std::string LineReader::rest() {
  std::string text;
  while (const auto line = next()) text.append(*line).push_back('\n');
  return text;
}

std::string LineReader::describe(std::size_t line, std::string_view cause) const {
  return fmt::format("{}, line {}: {}", source_, line, cause);
}

void LineReader::fail(std::size_t line, std::string_view cause) const {
  throw BadLine(describe(line, cause));
}

void LineReader::refill(std::size_t lines) {
  if (input_.eof()) return;
  if (!unread_.empty()) std::memmove(buffer_.data(), unread_.data(), unread_.size());
  unread_ = std::string_view(buffer_.data(), unread_.size());
  for (std::size_t searched = 0; lines > 0;) {
    if (const std::size_t end = unread_.find('\n', searched); end != std::string_view::npos) {
      searched = end + 1;
      --lines;
    } else if (input_.eof() || unread_.size() == buffer_.size()) {
      return;
    } else {
      searched = unread_.size();
      read_what_has_arrived();
    }
  }
}

void LineReader::read_what_has_arrived() {
  const std::size_t kept = unread_.size();
  auto added = static_cast<std::size_t>(input_.read(&buffer_[kept], 1).gcount());
  for (std::size_t more = added; more > 0 && kept + added < buffer_.size(); added += more) {
    more = input_.readsome(&buffer_[kept + added],
                           static_cast<std::streamsize>(buffer_.size() - kept - added));
  }
  if (input_.fail() && !input_.eof()) {
    throw InputError(describe(line_ + 1, "the file cannot be read"));
  }
  bytes_read_ += added;
  check_file_size(source_, bytes_read_);
  unread_ = std::string_view(buffer_.data(), kept + added);
  if (added > 0) mend_line_ends(kept);
}

/// A CR that no LF follows is a line end too. The last byte cannot wait to see what follows it.
void LineReader::mend_line_ends(std::size_t from) {
  const bool completes_crlf = ended_in_cr_ && unread_[from] == '\n';
  ended_in_cr_ = unread_.back() == '\r';
  if (completes_crlf) {
    unread_.remove_suffix(1);
    std::memmove(&buffer_[from], &buffer_[from + 1], unread_.size() - from);
  }
  for (auto at = unread_.find('\r', from); at != std::string_view::npos;
       at = unread_.find('\r', at + 1)) {
    if (at + 1 == unread_.size() || unread_[at + 1] != '\n') buffer_[at] = '\n';
  }
}

std::optional<std::string_view> LineReader::take_buffered_line() {
  std::string_view line = unread_.substr(0, unread_.find('\n'));
  const bool has_line_end = line.size() < unread_.size();
  const bool may_go_on = !has_line_end && !input_.eof() && line.size() <= kMaxLineBytes + 1;
  if (unread_.empty() || may_go_on) return std::nullopt;

  unread_before_line_ = unread_;
  in_overlong_line_ = !has_line_end && !input_.eof();
  unread_.remove_prefix(line.size() + (has_line_end ? 1 : 0));
  ++line_;
  if (line.ends_with('\r')) line.remove_suffix(1);
  check(line);
  return line;
}

void LineReader::check(std::string_view line) const {
  if (line.size() > kMaxLineBytes) {
    fail(line_, fmt::format("a line may hold {} MiB at most; write each row on a line of its own",
                            kMaxLineBytes >> 20));
  }
  if (!is_utf8_text(line)) {
    fail(line_, "this is not UTF-8 text; unpack the file, or save it as 'CSV UTF-8'");
  }
}

}  // namespace cascore
