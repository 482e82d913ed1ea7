// The memory port at every width, on transfers of any shape, against MemoryTiming.

#include <Vport128.h>
#include <Vport16.h>
#include <Vport32.h>
#include <Vport64.h>

#include "tests/port/port_bench.h"

namespace cascore {
namespace {

constexpr std::uint32_t kSeeds = 150;

/// Half of them are spans that touch.
Transfer random_transfer(Dice& dice) {
  Transfer transfer{.length = dice.size(700)};
  transfer.stride = transfer.length + (dice.one_in(2) ? 0 : dice.size(200));
  transfer.count = dice.size(static_cast<int>(5000 / transfer.stride));
  transfer.address = dice.whole(0, 8000);
  return transfer;
}

std::vector<std::int64_t> addresses_of(const Transfer& transfer) {
  std::vector<std::int64_t> addresses;
  addresses.reserve(transfer.words());
  for (std::int64_t word = 0; word < transfer.words(); ++word) {
    addresses.push_back(transfer.address + word / transfer.length * transfer.stride +
                        word % transfer.length);
  }
  return addresses;
}

template <typename Port>
class MemoryPort : public testing::Test {
 protected:
  using Bench = PortBench<Port>;

  static MemoryTiming random_memory(Dice& dice) {
    return {dice.size(40), dice.one_in(3) ? kMostOpenBursts : dice.size(6), Bench::kBits,
            dice.whole(0, 15)};
  }

  static void append_words(const Bench& bench, const Transfer& transfer, std::vector<Word>& to) {
    for (const std::int64_t address : addresses_of(transfer)) to.push_back(bench.words[address]);
  }

  /// Writes a transfer, checks the whole memory, and returns the cycles after the start.
  static std::int64_t write(Bench& bench, const Transfer& transfer, const WordPace& rest = {}) {
    std::vector<Word> expected = bench.words;
    Word next = 0;
    for (const std::int64_t address : addresses_of(transfer)) expected[address] = ++next;
    bench.start(transfer, true);
    const std::int64_t start = bench.cycle;
    bench.write(transfer.words(), rest);
    bench.await_idle();
    EXPECT_TRUE(bench.words == expected);
    EXPECT_TRUE(bench.written_addresses == addresses_of(transfer));
    return bench.cycle - start;
  }

  static std::int64_t read(Bench& bench, const Transfer& transfer, const WordPace& rest = {}) {
    std::vector<Word> expected;
    append_words(bench, transfer, expected);
    bench.start(transfer, false);
    const std::int64_t start = bench.cycle;
    bench.read(transfer.words(), rest);
    EXPECT_TRUE(bench.read_words == expected);
    EXPECT_TRUE(bench.port.idle_o);
    return bench.cycle - start;
  }
};

using Ports = testing::Types<Vport16, Vport32, Vport64, Vport128>;
TYPED_TEST_SUITE(MemoryPort, Ports, );

TYPED_TEST(MemoryPort, MovesEveryWordInThePredictedCycles) {
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    Dice dice(seed);
    const MemoryTiming memory = this->random_memory(dice);
    const Transfer transfer = random_transfer(dice);
    PortBench<TypeParam> bench(memory);
    EXPECT_EQ(this->read(bench, transfer), memory.read_cycles(transfer)) << seed;
    EXPECT_EQ(this->write(bench, transfer), memory.write_cycles(transfer)) << seed;
    EXPECT_FALSE(bench.port.bus_error_o || bench.port.out_of_region_o) << seed;
  }
}

TYPED_TEST(MemoryPort, AnEngineThatRestsWaitsAsPredicted) {
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    Dice dice(seed);
    const MemoryTiming memory = this->random_memory(dice);
    const Transfer transfer = random_transfer(dice);
    const int period = dice.size(40);
    const int pause = dice.size(8);
    const WordPace rest = [&](std::int64_t word) {
      return word > 0 && word % period == 0 ? pause : 0;
    };
    const WordPace pace = [&](std::int64_t word) { return word + word / period * pause; };
    const std::int64_t unlimited = memory.latency + pace(transfer.words() - 1) + 1;
    PortBench<TypeParam> bench(memory);
    EXPECT_EQ(this->read(bench, transfer, rest), unlimited + memory.read_waits(transfer, pace))
        << seed;
    EXPECT_EQ(this->write(bench, transfer, rest), unlimited + memory.write_waits(transfer, pace))
        << seed;
  }
}

TYPED_TEST(MemoryPort, StallsChangeNoWord) {
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    PortBench<TypeParam> bench(this->random_memory(dice), seed);
    const WordPace rest = [&](std::int64_t /*word*/) { return dice.one_in(4) ? 1 : 0; };
    this->write(bench, random_transfer(dice), rest);
    this->read(bench, random_transfer(dice), rest);
  }
}

TYPED_TEST(MemoryPort, ReadsThatOverlapFollowWithoutAGap) {
  constexpr int kLatency = 100;
  Dice dice(1);
  PortBench<TypeParam> bench({.latency = kLatency});
  std::vector<Word> expected;
  const std::int64_t start = bench.cycle + 1;
  for (int read = 0; read < 20; ++read) {
    const Transfer transfer{.address = dice.whole(0, 8000), .length = dice.whole(3, 40)};
    this->append_words(bench, transfer, expected);
    bench.start(transfer, false);
    while (bench.port.mem_arvalid_o != 0) bench.tick();
  }
  bench.read(std::ssize(expected));
  EXPECT_TRUE(bench.read_words == expected);
  EXPECT_EQ(bench.cycle - start, kLatency + std::ssize(expected));
}

TYPED_TEST(MemoryPort, SpansThatTouchMakeTheLongestBursts) {
  constexpr int kBeatBytes = PortBench<TypeParam>::kBits / 8;
  constexpr int kSpanWords = kBeatBytes > 2 ? 5 : 500;
  constexpr int kPage = 3;
  const Transfer transfer{101, kSpanWords, kSpanWords, kBeatBytes > 2 ? 2000 : 1};
  PortBench<TypeParam> bench({.region_page = kPage});
  this->read(bench, transfer);

  std::int64_t next = (kPage * kPageBytes + 2 * transfer.address) / kBeatBytes * kBeatBytes;
  for (const auto& burst : bench.bursts) {
    EXPECT_EQ(burst.byte, next);
    next += burst.beats * kBeatBytes;
    EXPECT_EQ(burst.byte / 4096, (next - 1) / 4096);
    const bool longest = burst.beats == 256 || next % (kBeatBytes > 2 ? 4096 : kPageBytes) == 0;
    EXPECT_TRUE(longest || burst == bench.bursts.back()) << burst.byte;
  }
}

TYPED_TEST(MemoryPort, AWriteStopsAtTheEndOfTheRegion) {
  for (int pages = 1; pages <= 9; ++pages) {
    PortBench<TypeParam> bench({.region_page = 2});
    bench.port.pages_i = pages;
    const Transfer transfer{.address = 3, .length = 3000};
    std::vector<Word> expected = bench.words;
    for (int word = 3; word < pages * kPageWords; ++word)
      expected[word] = static_cast<Word>(word - 2);
    bench.start(transfer, true);
    bench.write(transfer.words());
    bench.await_idle();
    EXPECT_TRUE(bench.words == expected) << pages;
    EXPECT_TRUE(bench.port.out_of_region_o);
    for (const auto& [byte, beats] : bench.bursts) {
      EXPECT_LE(byte + beats * bench.kBits / 8, (2 + pages) * kPageBytes);
    }
  }
}

TYPED_TEST(MemoryPort, AHaltWritesNothingMoreAndLeavesNothingBehind) {
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const MemoryTiming memory = this->random_memory(dice);
    PortBench<TypeParam> bench(memory);
    const Transfer halted = random_transfer(dice);
    const int moved = dice.whole(0, static_cast<int>(halted.words()) - 1);
    const bool writes = dice.one_in(2);
    bench.start(halted, writes);
    writes ? bench.write(moved) : bench.read(moved);
    const std::vector<Word> before = bench.words;
    bench.port.halt_i = 1;
    bench.await_idle();
    bench.port.halt_i = 0;
    EXPECT_TRUE(bench.words == before);

    bench.read_words.clear();
    bench.written_addresses.clear();
    const Transfer next = random_transfer(dice);
    EXPECT_EQ(this->write(bench, next), memory.write_cycles(next));
    EXPECT_EQ(this->read(bench, next), memory.read_cycles(next));
  }
}

}  // namespace
}  // namespace cascore
