#pragma once

#include <map>
#include <string>

namespace cascore {

/// Takes any bytes. It must refuse them with an InputError, or parse them into something that the
/// next stage can use; anything else is a fault.
using ParserUnderTest = void (*)(const std::string& text);

/// By the name of the folder in tests/fuzz/seeds that has samples of its input.
const std::map<std::string, ParserUnderTest>& parsers_under_test();

}  // namespace cascore
