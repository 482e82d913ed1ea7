#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "tests/fuzz/parsers.h"

namespace cascore {
namespace {

// A seed that is refused would leave the fuzzer outside what lies behind the refusal.
TEST(FuzzSeeds, EachParserHasSomeAndAcceptsThem) {
  for (const auto& [name, use] : parsers_under_test()) {
    int seeds = 0;
    for (const auto& seed : std::filesystem::directory_iterator(CASCORE_SEEDS "/" + name)) {
      std::ifstream file(seed.path(), std::ios::binary);
      EXPECT_NO_THROW(use(std::string(std::istreambuf_iterator(file), {}))) << seed.path();
      ++seeds;
    }
    EXPECT_GT(seeds, 0) << name;
  }
}

}  // namespace
}  // namespace cascore
