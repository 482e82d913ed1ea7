// The functions that libFuzzer calls, under the names that it chooses.
// Usage: fuzz_parsers --parser=NAME [libFuzzer's options] CORPUS...

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <span>
#include <string_view>

#include "sw/base/input_error.h"
#include "tests/fuzz/parsers.h"

namespace {

cascore::ParserUnderTest parser = nullptr;

constexpr auto kEdgeNumbers = std::to_array<std::string_view>({"0",
                                                               "1",
                                                               "2",
                                                               "3",
                                                               "7",
                                                               "-1",
                                                               "-2",
                                                               "0.5",
                                                               "16",
                                                               "33",
                                                               "255",
                                                               "256",
                                                               "4096",
                                                               "65536",
                                                               "2147483647",
                                                               "2147483648",
                                                               "-2147483648",
                                                               "4294967297",
                                                               "9223372036854775807",
                                                               "1e-45",
                                                               "1e-320",
                                                               "3e38",
                                                               "-3e38",
                                                               "1e308"});

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const auto& [name, use] : cascore::parsers_under_test()) {
    for (const char* argument : std::span(*arguments, *count)) {
      if (argument == "--parser=" + name) parser = use;
    }
  }
  if (parser != nullptr) return 0;
  std::fputs("give --parser=NAME, with the name of a folder in tests/fuzz/seeds\n", stderr);
  std::exit(2);
}

/// Random bytes seldom get past the syntax, so every other change puts an edge value in the place
/// of a number.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                    unsigned seed) {
  constexpr std::string_view kInNumber = "0123456789.-";
  std::mt19937 random(seed);
  std::string text(data, data + size);
  const std::size_t digit = text.find_first_of("0123456789", random() % (size + 1));
  if (random() % 2 == 0 || digit == std::string::npos) return LLVMFuzzerMutate(data, size, most);
  const std::size_t start = text.find_last_not_of(kInNumber, digit) + 1;
  text.replace(start, text.find_first_not_of(kInNumber, digit) - start,
               kEdgeNumbers[random() % kEdgeNumbers.size()]);
  return text.copy(reinterpret_cast<char*>(data), most);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    parser(std::string(data, data + size));
  } catch (const cascore::InputError&) {
    return 0;
  }
  return 0;
}
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
