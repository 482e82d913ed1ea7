#include "sw/data/cell_text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "sw/data/cell_encoder.inc"

namespace cascore {
namespace {

bool is_shown_in_full(double number) {
  constexpr double kLargestInFull = 1e15;
  return std::abs(number) < kLargestInFull && number == std::trunc(number);
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lowered;
}

bool means_missing(std::string_view text) {
  return cascore_means_missing(text.data(), text.data() + text.size()) != 0;
}

std::optional<double> parse_number(std::string_view text, DecimalMark mark) {
  // Tables of flags have the most cells for their size.
  if (text.size() == 1 && is_digit(text[0])) return text[0] - '0';
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  const fast_float::parse_options format(fast_float::general, static_cast<char>(mark));
  double number = 0;
  const auto [stop, error] = fast_float::from_chars_advanced(text.data(), end, number, format);
  if (error == std::errc() && stop == end && std::isfinite(static_cast<float>(number))) {
    return number;
  }
  constexpr std::string_view kMinus = "\u2212";
  constexpr std::size_t kLongestNumber = 64;
  const std::size_t minus = text.find(kMinus);
  if (minus == std::string_view::npos || text.size() > kLongestNumber) return std::nullopt;
  return parse_number(
      fmt::format("{}-{}", text.substr(0, minus), text.substr(minus + kMinus.size())), mark);
}

std::string format_number(double number) {
  return is_shown_in_full(number) ? std::to_string(static_cast<std::int64_t>(number))
                                  : fmt::to_string(number);
}

std::string format_single(double number) {
  return is_shown_in_full(number) ? format_number(number)
                                  : fmt::to_string(static_cast<float>(number));
}

bool looks_like_formula(std::string_view text) {
  while (text.starts_with('\'')) text.remove_prefix(1);
  constexpr std::string_view kFormulaStarts = "=+-@\t\r";
  return text.size() > 1 && kFormulaStarts.contains(text.front()) && !parse_number(text);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kMostBytes = 40;
  std::size_t length = std::min(text.size(), kMostBytes);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;  // finish a character
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace cascore
