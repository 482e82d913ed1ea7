#include "sw/run/row_feed.h"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <utility>

#include "sw/base/input_error.h"
#include "sw/data/builtin_problems.h"
#include "sw/data/read_table.h"
#include "sw/run/interrupt.h"

namespace cascore {
namespace {

constexpr std::size_t kPartRows = 256;

/// Live rows that have arrived cannot be read again, so after a signal they get this long.
constexpr std::chrono::milliseconds kGrace{250};

}  // namespace

bool is_live(const std::string& data) {
  std::error_code absent;
  return data == "-" || (!is_builtin_problem(data) && std::filesystem::is_other(data, absent));
}

RowFeed::RowFeed(const std::string& data, const ReadOptions& options, bool whole, Listener listener)
    : source_(data == "-" ? "standard input" : data),
      options_(options),
      live_(is_live(data)),
      whole_(whole),
      listener_(std::move(listener)) {
  if (is_builtin_problem(data)) {
    builtin_ = TablePart{builtin_problem(data)};
    return;
  }
  if (data != "-") check_data_file(data);
  input_.rdbuf(&pipe_.emplace(data));
  input_.exceptions(std::ios::badbit);
  if (!live_) parts_.emplace(input_, source_, options_, false);
}

std::optional<EncodedRows> RowFeed::next(const Encoding& encoding, std::size_t most) {
  while (!must_end()) {
    if (part_.table && next_row_ < part_.table->rows()) {
      if (std::optional<EncodedRows> rows = encode(encoding, most)) return rows;
    } else {
      for (const std::string& fault : std::exchange(part_.bad_rows, {})) report(fault);
      if (!read_part(encoding)) break;
    }
  }
  if (parts_) std::ranges::for_each(parts_->closing_notes(), listener_.on_note);
  if (!has_given_rows_ && !asked_to_stop()) {
    throw InputError(source_ + ": it ends without a row of data that can be read");
  }
  return std::nullopt;
}

bool RowFeed::must_end() const {
  return asked_to_wind_down() && (!live_ || time_winding_down() > kGrace);
}

bool RowFeed::read_part(const Encoding& encoding) {
  std::optional<TablePart> part = next_part(encoding);
  if (!part) return false;
  part_ = std::move(*part);
  next_row_ = 0;
  if (part_.table && !std::exchange(knows_columns_, true)) {
    std::ranges::for_each(part_.table->notes, listener_.on_note);
    std::ignore = encoding.columns_in(*part_.table);
    listener_.on_columns(*part_.table);
  }
  return true;
}

std::optional<TablePart> RowFeed::next_part(const Encoding& encoding) {
  if (!pipe_) return std::exchange(builtin_, std::nullopt);
  try {
    if (!parts_) parts_.emplace(input_, source_, options_, true);
    return parts_->next(encoding, live_ || whole_ ? std::nullopt : std::optional(kPartRows));
  } catch (const Interrupted&) {
    if (!asked_to_wind_down()) throw;
    return std::nullopt;
  }
}

/// Live rows are halved until those before the first faulty one, or that one alone, are left.
std::optional<EncodedRows> RowFeed::encode(const Encoding& encoding, std::size_t most) {
  Rows rows(std::min(most, part_.table->rows() - next_row_));
  std::ranges::iota(rows, next_row_);
  for (;; rows.resize(rows.size() / 2)) {
    try {
      EncodedRows encoded = encoding.encode(*part_.table, rows);
      next_row_ += rows.size();
      has_given_rows_ = true;
      return encoded;
    } catch (const InputError& fault) {
      if (!live_) throw;
      if (rows.size() > 1) continue;
      ++next_row_;
      report(fault.what());
      return std::nullopt;
    }
  }
}

void RowFeed::report(const std::string& fault) {
  ++bad_rows_;
  listener_.on_bad_row(fault);
}

void check_rows(const std::string& data, const ReadOptions& options, const Encoding& encoding) {
  constexpr std::size_t kRowsAtOnce = 1024;
  if (is_live(data)) return;
  const auto pass_over = [](const auto& /*news*/) {};
  RowFeed feed(data, options, false, {pass_over, pass_over, pass_over});
  while (feed.next(encoding, kRowsAtOnce)) {
  }
}

}  // namespace cascore
