// A recursive-descent parser. docs/rules.md gives the grammar.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <set>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/rules/rule_tokens.h"
#include "sw/rules/rules.h"

namespace cascore {
namespace {

using Kind = Claim::Kind;

Claim negated(Claim claim) {
  Claim opposite{.kind = Kind::kNot};
  opposite.parts.push_back(std::move(claim));
  return opposite;
}

Claim at_least(std::size_t count, std::vector<Claim> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  return {.kind = Kind::kAtLeast, .number = count, .parts = std::move(parts)};
}

/// `sign` is <, <=, > or >=. With `mirrored`, the value stood on its left.
Claim ordering(const Phrase& column, std::string_view sign, const Phrase& value, bool mirrored) {
  const bool greater = sign.starts_with('>') != mirrored;
  const bool strict = !sign.ends_with('=');
  const Claim claim{
      .kind = greater == strict ? Kind::kAbove : Kind::kBelow, .column = column, .values = {value}};
  return strict ? claim : negated(claim);
}

class Parser {
 public:
  Parser(std::istream& input, const std::string& source)
      : tokens_(read_tokens(input, source)), set_{source, {}} {}

  RuleSet parse() {
    while (peek().kind != Token::Kind::kEnd) {
      if (!accept_mode()) rule();
    }
    if (set_.rules.empty()) fail(peek().phrase, "there is no rule; write one as NAME: CONDITION");
    if (std::ranges::none_of(set_.rules, &Rule::output)) {
      for (std::size_t r = 0; r < set_.rules.size(); ++r) set_.rules[r].output = !used_.contains(r);
    }
    return std::move(set_);
  }

 private:
  [[nodiscard]] const Token& peek() const { return tokens_[next_]; }

  bool accept(std::string_view syntax) {
    if (peek().syntax != syntax) return false;
    ++next_;
    return true;
  }

  [[noreturn]] void fail(const Phrase& place, std::string_view cause) const {
    refuse_rule(set_.source, place, cause);
  }

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    const Token& found = peek();
    std::string_view advice;
    if (found.kind == Token::Kind::kSyntax && std::isalpha(found.syntax.front()) != 0) {
      advice = "; a name that holds a keyword needs quotes";
    } else if (found.syntax == "," && next_ > 0 && parse_number(tokens_[next_ - 1].phrase.text)) {
      advice = "; write numbers with a decimal point and no commas";
    }
    fail(found.phrase,
         fmt::format("expected {}, but found {}{}", wanted,
                     found.kind == Token::Kind::kEnd ? "the end" : excerpt(found.phrase.text),
                     advice));
  }

  /// A quoted text, or the bare words that follow each other on one line.
  Phrase phrase(std::string_view wanted) {
    if (peek().kind == Token::Kind::kQuoted) return tokens_[next_++].phrase;
    if (peek().kind != Token::Kind::kWord) fail_expecting(wanted);
    Phrase words = tokens_[next_++].phrase;
    while (peek().kind == Token::Kind::kWord && peek().phrase.line == words.line) {
      words.text += " " + tokens_[next_++].phrase.text;
    }
    return words;
  }

  bool accept_mode() {
    if (peek().syntax != "crisp" && peek().syntax != "fuzzy") return false;
    fuzzy_ = tokens_[next_++].syntax == "fuzzy";
    return true;
  }

  void rule() {
    const bool output = accept("output");
    const Phrase name = phrase("the name of a rule");
    if (!accept(":")) fail_expecting("':' after the name of a rule");
    Claim claim = any(0);
    if (peek().kind != Token::Kind::kEnd && peek().phrase.line == tokens_[next_ - 1].phrase.line) {
      fail_expecting("'and', 'or' or a new line");
    }
    const auto [known, is_new] = indices_.try_emplace(lower_case(name.text), set_.rules.size());
    if (!is_new) {
      fail(name, fmt::format("line {} already defines {}; join the two with 'or', or rename one",
                             set_.rules[known->second].name.line, excerpt(name.text)));
    }
    set_.rules.push_back({name, std::move(claim), fuzzy_, output});
  }

  Claim any(int depth) {
    std::vector<Claim> parts;
    do parts.push_back(all(depth));
    while (accept("or"));
    return at_least(1, std::move(parts));
  }

  Claim all(int depth) {
    std::vector<Claim> parts;
    do parts.push_back(term(depth));
    while (accept("and"));
    const std::size_t count = parts.size();
    return at_least(count, std::move(parts));
  }

  Claim term(int depth) {
    if (depth > kMaxRuleDepth) {
      fail(peek().phrase, fmt::format("a rule may nest {} deep at most; give this part a name, as "
                                      "a rule of its own",
                                      kMaxRuleDepth));
    }
    if (accept("not")) return negated(term(depth + 1));
    if (accept("(")) {
      Claim inner = any(depth + 1);
      if (!accept(")")) fail_expecting("'and', 'or' or ')'");
      return inner;
    }
    const Phrase subject = phrase("a column, a rule, 'not' or '('");
    if (accept("of")) return some_of(subject, depth);
    if (at_ordering_sign()) return comparison(subject);
    if (accept("=")) return equality(subject);
    if (accept("!=")) return negated(equality(subject));
    if (accept("is")) return accept("not") ? negated(equality(subject)) : equality(subject);
    if (accept("in")) return membership(subject);
    if (accept("not")) {
      if (!accept("in")) fail_expecting("'in' after 'not'");
      return negated(membership(subject));
    }
    return earlier_rule(subject);
  }

  template <typename Item>
  auto list(Item item) {
    if (!accept("(")) fail_expecting("'(' to open a list");
    std::vector<decltype(item())> items;
    do items.push_back(item());
    while (accept(",") && peek().syntax != ")");
    if (!accept(")")) fail_expecting("',' or ')'");
    return items;
  }

  Claim some_of(const Phrase& count, int depth) {
    const auto wanted = parse_number(count.text);
    if (!wanted) {
      fail(count, "'of' must follow a number; a name that holds the word 'of' needs quotes");
    }
    std::vector<Claim> parts = list([&] { return any(depth + 1); });
    if (*wanted < 1 || *wanted > static_cast<double>(parts.size()) ||
        *wanted != std::floor(*wanted)) {
      fail(count, fmt::format("the count is {}, and must be a whole number from 1 to {}",
                              count.text, parts.size()));
    }
    return at_least(static_cast<std::size_t>(*wanted), std::move(parts));
  }

  [[nodiscard]] bool at_ordering_sign() const {
    return peek().syntax.starts_with('<') || peek().syntax.starts_with('>');
  }

  /// `x < 2`, `1 < x` or `1 < x < 2`.
  Claim comparison(const Phrase& left) {
    const std::string& sign = tokens_[next_++].syntax;
    const Phrase right = phrase("a number or a column");
    if (parse_number(right.text) || !parse_number(left.text)) {
      return ordering(left, sign, right, false);
    }
    Claim first = ordering(right, sign, left, true);
    if (!at_ordering_sign()) return first;
    const std::string& second_sign = tokens_[next_++].syntax;
    return at_least(2, {first, ordering(right, second_sign, phrase("a number"), false)});
  }

  Claim equality(const Phrase& column) {
    return {.kind = Kind::kAmong, .column = column, .values = {phrase("a value")}};
  }

  Claim membership(const Phrase& column) {
    return {
        .kind = Kind::kAmong, .column = column, .values = list([&] { return phrase("a value"); })};
  }

  Claim earlier_rule(const Phrase& name) {
    const auto found = indices_.find(lower_case(name.text));
    if (found == indices_.end()) {
      fail(name, fmt::format("no rule above is called {}; define it first or, if it is a column, "
                             "compare it with a value",
                             excerpt(name.text)));
    }
    used_.insert(found->second);
    return {.kind = Kind::kRule, .number = found->second};
  }

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  RuleSet set_;
  bool fuzzy_ = false;
  std::map<std::string, std::size_t> indices_;
  std::set<std::size_t> used_;
};

}  // namespace

RuleSet parse_rules(std::istream& input, const std::string& source) {
  return Parser(input, source).parse();
}

RuleSet load_rules(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError(
        fmt::format("{}: cannot open: {}", path, std::generic_category().message(errno)));
  }
  return parse_rules(file, path);
}

}  // namespace cascore
