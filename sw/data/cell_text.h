#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sw/data/read_options.h"

namespace cascore {

// The text of single cells. Nothing here depends on the locale.

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// The characters, not the bytes, of UTF-8 text.
constexpr std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += (byte & 0xC0) != 0x80 ? 1 : 0;
  return count;
}

/// Lowers ASCII letters only.
std::string lower_case(std::string_view text);

/// Empty, `?`, `NA`, `NaN` and the like.
bool means_missing(std::string_view text);

/// The value of a text that is one number from end to end, and finite in single precision.
std::optional<double> parse_number(std::string_view text, DecimalMark mark = DecimalMark::kPoint);

/// Whole numbers in full; others in the fewest digits that read back the same.
std::string format_number(double number);

/// The same for single precision.
std::string format_single(double number);

/// Whether a spreadsheet would run the text as a formula, once any leading apostrophes were gone.
bool looks_like_formula(std::string_view text);

/// A user's text for a message: in quotes, short, and without control characters.
std::string excerpt(std::string_view text);

}  // namespace cascore
