#include "sw/data/column.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/data_limits.h"

namespace cascore {
namespace {

/// Smaller numbers count as 0, so that no squared difference underflows.
constexpr double kSmallest = 1e-100;

/// A column with more spellings of numbers than this holds amounts, not labels.
constexpr std::size_t kMostSpellings = 2 * kMaxCategories;

/// Whether a number could be a code whose spelling format_number() would not give back.
bool is_spelled_oddly(double number, std::string_view spelling) {
  constexpr std::size_t kExactDigits = 15;
  if (spelling.size() < 2) return false;
  if (spelling.size() > kExactDigits) return number == std::trunc(number);
  if (spelling[0] == '-') spelling.remove_prefix(1);
  if (!is_digit(spelling.front()) || !is_digit(spelling.back())) return true;
  if (spelling[0] == '0' && (spelling.size() == 1 || is_digit(spelling[1]))) return true;
  // In a number, only the `e` of an exponent lies above the digits, and only marks below.
  const bool ends_in_zero = spelling.back() == '0';
  return std::ranges::any_of(spelling,
                             [&](char c) { return c > '9' || (ends_in_zero && c < '0'); });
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

std::uint32_t Column::Dictionary::place_of(std::string_view word) {
  const auto [entry, is_new] =
      places.try_emplace(std::string(word), static_cast<std::uint32_t>(words.size()));
  if (is_new) words.emplace_back(word);
  return entry->second;
}

void Column::add_number(double number, std::string_view spelling) {
  if (std::abs(number) < kSmallest) number = 0;
  if (spelled_numbers_.size() < kMostSpellings && is_spelled_oddly(number, spelling)) {
    return add_spelled_number(number, spelling);
  }
  const auto bits = std::bit_cast<std::uint64_t>(number);
  if (const auto low = static_cast<std::uint32_t>(bits); low != 0) {
    low_.resize(size());
    low_.push_back(low);
  }
  high_.push_back(static_cast<std::uint32_t>(bits >> 32));
}

void Column::add_spelled_number(double number, std::string_view spelling) {
  const std::uint32_t place = spellings_.place_of(spelling);
  if (place == spelled_numbers_.size()) spelled_numbers_.push_back(number);
  high_.push_back(kFirstSpelled + place);
}

void Column::add_text(std::string_view text) {
  if (!means_missing(text)) return add_label(text);
  high_.push_back(kFirstMark + marks_.place_of(text));
}

void Column::add_label(std::string_view text) {
  static_assert(kMaxTexts < kFirstMark - kFirstText);
  const std::uint32_t place = texts_.place_of(text);
  if (place >= kMaxTexts) {
    throw InputError(fmt::format("column {} has more than {} different texts; delete the column",
                                 excerpt(name_), kMaxTexts));
  }
  high_.push_back(kFirstText + place);
}

void Column::read_as_texts(std::span<const std::size_t> rows) {
  for (const std::size_t row : rows) high_[row] = kFirstText + texts_.place_of(spelling(row));
}

std::string Column::spelling(std::size_t row) const {
  if (is_missing(row)) return marks_.words[high_[row] - kFirstMark];
  if (is_text(row)) return texts()[text_index(row)];
  if (high_[row] < kFirstSpelled) return format_number(number(row));
  std::string spelled = spellings_.words[high_[row] - kFirstSpelled];
  std::ranges::replace(spelled, ',', '.');
  return spelled;
}

Column Column::select_rows(std::span<const std::size_t> rows) const {
  Column selection(name_);
  for (const std::size_t row : rows) {
    if (is_missing(row)) {
      selection.add_text(spelling(row));
    } else if (is_text(row)) {
      selection.add_label(spelling(row));
    } else if (high_[row] < kFirstSpelled) {
      selection.add_number(number(row));
    } else {
      selection.add_spelled_number(number(row), spelling(row));
    }
  }
  return selection;
}

}  // namespace cascore
