#include <gtest/gtest.h>

#include <filesystem>

#include "tests/fuzz/parsers.h"
#include "tests/support/files.h"

namespace cascore {
namespace {

// A seed that is refused would leave the fuzzer outside what lies behind the refusal.
TEST(FuzzSeeds, EachParserHasSomeAndAcceptsThem) {
  for (const auto& [name, use] : parsers_under_test()) {
    int seeds = 0;
    for (const auto& seed : std::filesystem::directory_iterator(CASCORE_SEEDS "/" + name)) {
      EXPECT_NO_THROW(use(contents_of(seed.path()))) << seed.path();
      ++seeds;
    }
    EXPECT_GT(seeds, 0) << name;
  }
}

}  // namespace
}  // namespace cascore
