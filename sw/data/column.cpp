#include "sw/data/column.h"

#include <fmt/core.h>

#include <cmath>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/data_limits.h"

namespace cascore {
namespace {

/// Single precision holds every whole number up to this one.
constexpr double kLargestExactWhole = 1 << 24;

/// Whether a number was written with a sign or zeros that format_number() would not give back.
bool is_padded(std::string_view spelling) {
  if (spelling.size() < 2) return false;
  const bool padded = spelling[0] == '+' || (spelling[0] == '0' && is_digit(spelling[1])) ||
                      (spelling.back() == '0' && spelling.find('.') != std::string_view::npos);
  return padded && spelling.find(',') == std::string_view::npos;
}

}  // namespace

Column Column::of_numbers(std::string name, const std::vector<double>& numbers) {
  Column column(std::move(name));
  for (const double number : numbers) {
    if (std::isnan(number)) {
      column.add_missing();
    } else if (std::isfinite(static_cast<float>(number))) {
      column.add_number(number);
    } else {
      throw InputError(fmt::format("column {}, row {}: {} is not finite in single precision",
                                   excerpt(column.name()), column.size() + 1, number));
    }
  }
  return column;
}

Column Column::of_texts(std::string name, const std::vector<std::string>& texts) {
  Column column(std::move(name));
  for (const std::string& text : texts) {
    if (const auto number = parse_number(text)) {
      column.add_number(*number, text);
    } else {
      column.add_text(text);
    }
  }
  return column;
}

void Column::add_number(double number, std::string_view spelling) {
  const float rounded = static_cast<float>(number) + 0.0F;  // the sum turns -0 into 0
  if (std::abs(number) > kLargestExactWhole && number == std::trunc(number)) {
    remainders_.resize(size());
    remainders_.push_back(static_cast<float>(number - rounded));
  }
  cells_.push_back(std::bit_cast<std::uint32_t>(rounded));
  if (spellings_.size() < kMostSpellings && is_padded(spelling)) {
    spellings_.try_emplace(this->number(size() - 1), spelling);
  }
}

void Column::add_text(std::string_view text) {
  static_assert(kMaxTexts < kMissing - kFirstText);
  if (means_missing(text)) return add_missing();
  const auto [entry, is_new] = text_cells_.try_emplace(
      std::string(text), static_cast<std::uint32_t>(kFirstText + texts_.size()));
  if (is_new) {
    if (texts_.size() == kMaxTexts) {
      throw InputError(fmt::format("column {} has more than {} different texts; delete the column",
                                   excerpt(name_), kMaxTexts));
    }
    texts_.emplace_back(text);
  }
  cells_.push_back(entry->second);
}

std::string Column::label(std::size_t row) const {
  if (is_missing(row)) return "";
  if (is_text(row)) return texts_[text_index(row)];
  const auto spelling = spellings_.find(number(row));
  return spelling != spellings_.end() ? spelling->second : format_number(number(row));
}

Column Column::select_rows(std::span<const std::size_t> rows) const {
  Column selection(name_);
  selection.spellings_ = spellings_;
  for (const std::size_t row : rows) {
    if (is_number(row)) {
      selection.add_number(number(row));
    } else {
      selection.add_text(label(row));
    }
  }
  return selection;
}

}  // namespace cascore
