#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "sw/rules/rules.h"

namespace cascore {

struct Token {
  enum class Kind {
    kWord,    ///< A bare name or number, or one word of a name.
    kQuoted,  ///< A name that stood in quotes.
    kSyntax,  ///< A keyword or a sign.
    kEnd,
  };

  Kind kind = Kind::kEnd;
  Phrase phrase;
  std::string syntax{};  ///< The one spelling of a keyword or sign that the parser knows.
};

/// Splits a rule file into tokens, the last of which is kEnd. Throws InputError.
std::vector<Token> read_tokens(std::istream& input, const std::string& source);

}  // namespace cascore
