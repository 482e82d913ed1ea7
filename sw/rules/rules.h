#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace cascore {

/// How deep parentheses, `not` and `of` may nest within one rule.
inline constexpr int kMaxRuleDepth = 32;

/// A name or value as the user wrote it, and its 1-based place in the file.
struct Phrase {
  std::string text;
  std::size_t line = 0;
  std::size_t column = 0;
};

/// Something that is true or false of a row.
struct Claim {
  enum class Kind {
    kRule,     ///< The earlier rule with index `number` holds.
    kNot,      ///< The only one of `parts` does not hold.
    kAtLeast,  ///< `number` or more of `parts` hold; `and` and `or` are cases of this.
    kAbove,    ///< `column` exceeds the only one of `values`.
    kBelow,    ///< `column` is less than the only one of `values`.
    kAmong,    ///< `column` equals one of `values`.
  };

  Kind kind = Kind::kRule;
  std::size_t number = 0;
  std::vector<Claim> parts{};
  Phrase column{};
  std::vector<Phrase> values{};
};

struct Rule {
  Phrase name;
  Claim claim;
  bool fuzzy = false;
  bool output = false;
};

/// A parsed rule file, which has at least one output. docs/rules.md describes the language.
struct RuleSet {
  std::string source;  ///< What messages call the file.
  std::vector<Rule> rules;
};

/// Throws InputError, naming the line, the column and the cause.
RuleSet parse_rules(std::istream& input, const std::string& source);
RuleSet load_rules(const std::string& path);

/// Throws an InputError about a place in a rule file.
[[noreturn]] void refuse_rule(std::string_view source, const Phrase& place, std::string_view cause);

}  // namespace cascore
