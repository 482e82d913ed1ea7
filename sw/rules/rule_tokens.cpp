#include "sw/rules/rule_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/line_reader.h"

namespace cascore {
namespace {

constexpr std::size_t kMaxTokens = 1'000'000;

/// What a user types, and what goes with it.
using Pair = std::pair<std::string_view, std::string_view>;

/// Each sign and its meaning, longer ones before their prefixes. Blanks mean nothing.
constexpr auto kSigns = std::to_array<Pair>({{"<=", "<="},
                                             {">=", ">="},
                                             {"!=", "!="},
                                             {"<>", "!="},
                                             {"==", "="},
                                             {"≤", "<="},
                                             {"≥", ">="},
                                             {"≠", "!="},
                                             {"<", "<"},
                                             {">", ">"},
                                             {"=", "="},
                                             {"(", "("},
                                             {")", ")"},
                                             {",", ","},
                                             {":", ":"},
                                             {" ", ""},
                                             {"\t", ""},
                                             {"\u00A0", ""}});

/// Each opening quote and its closing one.
constexpr auto kQuotes =
    std::to_array<Pair>({{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}});

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"and", "or", "not", "of", "in", "is", "output", "crisp", "fuzzy"});

constexpr std::string_view kTypographicMinus = "−";

const Pair* find_prefix(std::string_view text, std::span<const Pair> pairs) {
  const auto found =
      std::ranges::find_if(pairs, [&](const Pair& pair) { return text.starts_with(pair.first); });
  return found == pairs.end() ? nullptr : &*found;
}

Token word_token(Phrase word) {
  if (word.text.starts_with(kTypographicMinus)) word.text.replace(0, kTypographicMinus.size(), "-");
  const std::string lower = lower_case(word.text);
  if (std::ranges::count(kKeywords, lower) == 0) return {Token::Kind::kWord, std::move(word)};
  return {Token::Kind::kSyntax, std::move(word), lower};
}

/// Adds the token that `rest` starts with, unless it is a blank, and returns its length in bytes.
std::size_t take_token(std::string_view rest, Phrase place, const std::string& source,
                       std::vector<Token>& tokens) {
  if (const Pair* sign = find_prefix(rest, kSigns)) {
    place.text = sign->first;
    if (!sign->second.empty()) {
      tokens.push_back({Token::Kind::kSyntax, place, std::string(sign->second)});
    }
    return sign->first.size();
  }
  if (const Pair* quotes = find_prefix(rest, kQuotes)) {
    const std::size_t start = quotes->first.size();
    const std::size_t end = rest.find(quotes->second, start);
    if (end == std::string_view::npos) {
      refuse_rule(source, place, fmt::format("this quote is not closed; add {}", quotes->second));
    }
    place.text = rest.substr(start, end - start);
    tokens.push_back({Token::Kind::kQuoted, place});
    return end + quotes->second.size();
  }
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '#' && find_prefix(rest.substr(end), kSigns) == nullptr)
    ++end;
  place.text = rest.substr(0, end);
  tokens.push_back(word_token(place));
  return end;
}

}  // namespace

void refuse_rule(std::string_view source, const Phrase& place, std::string_view cause) {
  throw InputError(
      fmt::format("{}, line {}, column {}: {}", source, place.line, place.column, cause));
}

std::vector<Token> read_tokens(std::istream& input, const std::string& source) {
  LineReader reader(input, source);
  std::vector<Token> tokens;
  Phrase end{"", 1, 1};
  while (auto rest = reader.next()) {
    Phrase place{"", reader.line(), 1};
    while (!rest->empty() && !rest->starts_with('#')) {
      const std::size_t before = tokens.size();
      const std::size_t length = take_token(*rest, place, source, tokens);
      place.column += count_characters(rest->substr(0, length));
      rest->remove_prefix(length);
      if (tokens.size() > before) end = place;
    }
    if (tokens.size() > kMaxTokens) {
      reader.fail(reader.line(),
                  fmt::format("a rule file may hold {} words and signs at most", kMaxTokens));
    }
  }
  tokens.push_back({Token::Kind::kEnd, end});
  return tokens;
}

}  // namespace cascore
