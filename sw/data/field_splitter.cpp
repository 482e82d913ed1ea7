#include "sw/data/field_splitter.h"

#include <algorithm>

#include "sw/data/cell_text.h"

namespace cascore {

void split_at_blanks(std::string_view line, std::vector<std::string_view>& fields) {
  fields.clear();
  const char* const end = line.data() + line.size();
  for (const char* at = line.data(); at != end;) {
    if (is_blank(*at)) {
      ++at;
      continue;
    }
    const char* const start = at;
    while (at != end && !is_blank(*at)) ++at;
    fields.emplace_back(start, at);
  }
}

FieldSplitter::FieldSplitter(char separator) : separator_(separator) { start_parser(); }

void FieldSplitter::start_parser() {
  csv_init(&parser_, CSV_STRICT | CSV_EMPTY_IS_NULL);
  csv_set_delim(&parser_, separator_);
}

FieldSplitter::~FieldSplitter() { csv_free(&parser_); }

FieldSplitter::Status FieldSplitter::feed(std::string_view line) {
  // Most lines have no quotes, and are cut in place without a copy.
  if (status_ != Status::kInsideQuotes && !line.contains('"')) {
    split_plain(line);
    status_ = Status::kComplete;
  } else {
    status_ = split_quoted(line);
  }
  return status_;
}

FieldSplitter::Status FieldSplitter::feed_whole(std::string_view line) {
  if (feed(line) == Status::kInsideQuotes) status_ = drop_record();
  return status_;
}

/// csv_fini() would refuse to end a record inside quotes, and leave the parser there.
FieldSplitter::Status FieldSplitter::drop_record() {
  csv_free(&parser_);
  start_parser();
  return Status::kStrayQuote;
}

void FieldSplitter::split_plain(std::string_view line) {
  if (separator_ == kBlanks) return split_at_blanks(line, fields_);
  fields_.clear();
  const char* start = line.data();
  for (const char& c : line) {
    if (c != separator_) continue;
    fields_.push_back(trim({start, &c}));
    start = &c + 1;
  }
  fields_.push_back(trim({start, line.data() + line.size()}));
}

FieldSplitter::Status FieldSplitter::split_quoted(std::string_view line) {
  if (status_ != Status::kInsideQuotes) unquoted_.clear();
  std::string text = std::string(line) + '\n';
  if (separator_ == kBlanks) std::ranges::replace(text, '\t', ' ');

  const auto on_field = [](void* bytes, std::size_t size, void* self) {
    auto& splitter = *static_cast<FieldSplitter*>(self);
    const bool lies_between_blanks = bytes == nullptr && splitter.separator_ == kBlanks;
    if (!lies_between_blanks) {
      splitter.unquoted_.emplace_back(trim({static_cast<const char*>(bytes), size}));
    }
  };
  const auto on_record = [](int /*terminator*/, void* self) {
    static_cast<FieldSplitter*>(self)->status_ = Status::kComplete;
  };
  status_ = Status::kInsideQuotes;
  if (csv_parse(&parser_, text.data(), text.size(), on_field, on_record, this) != text.size()) {
    return drop_record();
  }
  if (status_ == Status::kComplete) fields_.assign(unquoted_.begin(), unquoted_.end());
  return status_;
}

}  // namespace cascore
