#include "sw/data/cell_text.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace cascore {

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lowered;
}

bool means_missing(std::string_view text) {
  // Case matters: "Na" is sodium.
  constexpr std::array<std::string_view, 8> kMarks = {"",    "?",    "NA",   "N/A",
                                                      "n/a", "#N/A", "NULL", "null"};
  return std::ranges::find(kMarks, text) != kMarks.end();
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
  return std::nullopt;
}

std::string format_number(double number) {
  constexpr double kLargestInFull = 1e15;
  if (std::abs(number) < kLargestInFull && number == std::trunc(number)) {
    return std::to_string(static_cast<std::int64_t>(number));
  }
  return fmt::format("{}", static_cast<float>(number));
}

std::string label_key(std::string_view label) {
  if (const auto number = parse_number(label)) return format_number(*number);
  const std::string lowered = lower_case(label);
  return lowered == "true" || lowered == "false" ? lowered : std::string(label);
}

bool looks_like_formula(std::string_view text) {
  while (text.starts_with('\'')) text.remove_prefix(1);
  constexpr std::string_view kFormulaStarts = "=+-@\t\r";
  return text.size() > 1 && kFormulaStarts.find(text.front()) != std::string_view::npos &&
         !parse_number(text);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kMostBytes = 40;
  std::size_t length = std::min(text.size(), kMostBytes);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;  // finish a character
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace cascore
