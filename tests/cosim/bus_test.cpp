// What a host sees of a chip: registers, the interrupt and memory. Both models take every test.

#include <gtest/gtest.h>

#include <set>
#include <tuple>

#include "sw/chip/source_image.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

constexpr std::int64_t kLargestWord = 0xffffffff;
constexpr std::uint32_t kRegisterSpace = 0x100;
constexpr std::int64_t kPlatformPages = 64;

std::int64_t read(Bus& bus, Reg reg) {
  std::uint32_t value = 0;
  EXPECT_TRUE(bus.read(static_cast<std::uint32_t>(reg), value));
  return value;
}

bool write(Bus& bus, Reg reg, std::int64_t value) {
  return bus.write(static_cast<std::uint32_t>(reg), static_cast<std::uint32_t>(value));
}

/// Each word of the register space, or -1 where a read is refused.
std::vector<std::int64_t> read_all(Bus& bus) {
  std::vector<std::int64_t> words;
  for (std::uint32_t offset = 0; offset < kRegisterSpace; offset += 4) {
    std::uint32_t value = 0;
    words.push_back(bus.read(offset, value) ? std::int64_t{value} : -1);
  }
  return words;
}

/// A copy of the memory without some pages.
std::vector<Word> all_but(const Region& memory, std::int64_t first_page, std::int64_t pages) {
  std::vector<Word> words(memory.words.begin(), memory.words.end());
  const std::int64_t end = std::min((first_page + pages) * kPageWords, std::ssize(words));
  words.erase(words.begin() + first_page * kPageWords, words.begin() + end);
  return words;
}

/// The parameters say whether the model is the RTL, and index kNamedChips.
class EachModel : public testing::TestWithParam<std::tuple<bool, std::size_t>> {
 protected:
  void host(const HostProgram& program,
            const PlatformOptions& options = {.pages = kPlatformPages}) {
    bool returned = false;
    simulate(std::get<0>(GetParam()) ? rtl_chip(chip_) : tlm_chip(chip_), options,
             [&](Bus& bus, const Region& region) {
               program(bus, region);
               returned = true;
             });
    EXPECT_TRUE(returned);
    for (const auto& [job, outcome] : learned_) expect_same_as_on_a_fresh_chip(job, outcome);
  }

  /// Runs on whatever the memory holds.
  RunReport run(Bus& bus, const Program& program) {
    Driver driver(bus, chip_);
    driver.start(program);
    EXPECT_FALSE(driver.failure());
    for (int sleeps = 0; sleeps < 10 && !bus.wait_for_interrupt();) ++sleeps;
    return driver.finish();
  }

  /// Simulations cannot nest, so host() makes the comparison when its own is over.
  void expect_learns(Bus& bus, const Region& region, const TestJob& job) {
    learned_.emplace_back(job, learn_on_chip(bus, region, chip_, job.job(chip_)));
  }

  void expect_same_as_on_a_fresh_chip(const TestJob& job, const ChipOutcome& here) {
    SCOPED_TRACE(job.describe());
    const ChipOutcome fresh = learn_on_tlm(job.on(chip_));
    EXPECT_EQ(weights_hash(here.outcome.network), weights_hash(fresh.outcome.network));
    EXPECT_EQ(here.outcome.epochs, fresh.outcome.epochs);
    EXPECT_EQ(here.counters.cycles, fresh.counters.cycles);
    EXPECT_EQ(here.counters.macs, fresh.counters.macs);
    EXPECT_EQ(here.counters.saturations, fresh.counters.saturations);
  }

  [[nodiscard]] std::vector<RegisterInfo> registers(Access access) const {
    std::vector<RegisterInfo> found;
    for (const RegisterInfo& info : registers_of(chip_)) {
      if (info.access == access) found.push_back(info);
    }
    return found;
  }

  [[nodiscard]] Program program_at(std::int64_t page) const {
    return Program::at_page(page, job_.job(chip_).parameters);
  }

  const Chip& chip_ = kNamedChips.at(std::get<1>(GetParam()));
  const TestJob job_ = short_job({5, 2, 60, 20}, Targets::kSmooth);

 private:
  std::vector<std::pair<TestJob, ChipOutcome>> learned_;
};

TEST_P(EachModel, ResetsToTheDescribedValuesAndMapsNothingElse) {
  std::vector<std::int64_t> expected(kRegisterSpace / 4, -1);
  for (const RegisterInfo& info : registers_of(chip_)) {
    const std::size_t word = static_cast<std::size_t>(info.reg) / 4;
    expected[word] = info.access == Access::kCommand ? 0 : info.reset & kLargestWord;
    if (info.max > kLargestWord) expected[word + 1] = 0;
  }
  host([&](Bus& bus, const Region&) {
    EXPECT_EQ(read_all(bus), expected);
    EXPECT_FALSE(bus.wait_for_interrupt());
  });
}

TEST_P(EachModel, SettingsTakeTheirRangeAndChangeNoOtherWord) {
  host([&](Bus& bus, const Region&) {
    std::vector<std::int64_t> expected = read_all(bus);
    for (const RegisterInfo& info : registers(Access::kSetting)) {
      std::set<std::int64_t> values{0, info.min, info.max, std::min(info.max + 1, kLargestWord),
                                    kLargestWord};
      for (int bit = 0; bit < 32; ++bit) values.insert(std::int64_t{1} << bit);
      std::int64_t& held = expected[static_cast<std::size_t>(info.reg) / 4];
      for (const std::int64_t value : values) {
        const bool in_range = value >= info.min && value <= info.max;
        if (in_range) held = value;
        EXPECT_EQ(write(bus, info.reg, value), in_range) << info.name << " = " << value;
        EXPECT_EQ(read(bus, info.reg), held) << info.name << " = " << value;
      }
      ASSERT_EQ(read_all(bus), expected) << info.name;
    }
  });
}

TEST_P(EachModel, RefusesWritesToOtherWordsAndUnknownCommands) {
  std::set<std::uint32_t> writable{static_cast<std::uint32_t>(Reg::kCommand)};
  for (const RegisterInfo& info : registers(Access::kSetting))
    writable.insert(static_cast<std::uint32_t>(info.reg));
  host([&](Bus& bus, const Region&) {
    const std::vector<std::int64_t> before = read_all(bus);
    for (std::uint32_t offset = 0; offset < 2 * kRegisterSpace; ++offset) {
      EXPECT_TRUE(writable.contains(offset) || !bus.write(offset, 1)) << offset;
    }
    const std::int64_t unknown = register_info(chip_, Reg::kCommand).max + 1;
    for (const std::int64_t command : {std::int64_t{0}, unknown, std::int64_t{0x101}}) {
      EXPECT_FALSE(write(bus, Reg::kCommand, command)) << command;
    }
    EXPECT_EQ(read_all(bus), before);
  });
}

TEST_P(EachModel, RefusesEveryWriteWhileBusyAndRunsOn) {
  host([&](Bus& bus, const Region&) {
    // The busy RTL runs a batch of cycles between two accesses, so the run must be long.
    Program program = program_at(0);
    program.parameters.window = 16;
    const RunReport undisturbed = run(bus, program);
    Driver driver(bus, chip_);
    driver.start(program);
    EXPECT_EQ(read(bus, Reg::kStop), 0);
    for (const RegisterInfo& info : registers_of(chip_)) {
      EXPECT_FALSE(write(bus, info.reg, info.min)) << info.name;
    }
    EXPECT_EQ(read(bus, Reg::kBusy), 1);
    while (!bus.wait_for_interrupt()) {
    }
    EXPECT_EQ(driver.finish().counters.cycles, undisturbed.counters.cycles);
  });
}

TEST_P(EachModel, InterruptStaysHighUntilItIsCleared) {
  host([&](Bus& bus, const Region&) {
    Driver(bus, chip_).start(program_at(0));
    while (!bus.wait_for_interrupt()) {
    }
    const std::vector<std::int64_t> report = read_all(bus);
    EXPECT_EQ(read(bus, Reg::kBusy), 0);
    EXPECT_TRUE(bus.wait_for_interrupt());
    EXPECT_TRUE(write(bus, Reg::kCommand, static_cast<int>(Command::kClear)));
    EXPECT_FALSE(bus.wait_for_interrupt());
    EXPECT_EQ(read_all(bus), report);
  });
}

/// The host sleeps one cycle at a time, and so counts simulated time.
TEST_P(EachModel, TimeFromStartToTheInterruptIsCycles) {
  constexpr int kWriteCycles = 3;  // START takes effect while its write is under way.
  host(
      [&](Bus& bus, const Region&) {
        std::set<std::int64_t> leads;
        for (const int neurons : {0, 1, 2}) {
          Program program = program_at(0);
          program.parameters.max_hidden = neurons;
          Driver driver(bus, chip_);
          driver.start(program);
          std::int64_t slept = 1;
          while (!bus.wait_for_interrupt()) ++slept;
          leads.insert(driver.finish().counters.cycles - slept);
        }
        ASSERT_EQ(leads.size(), 1);
        EXPECT_GE(*leads.begin(), 0);
        EXPECT_LE(*leads.begin(), kWriteCycles);
      },
      {.pages = kPlatformPages, .sleep_cycles = 1});
}

TEST_P(EachModel, LearnsJobsInARow) {
  host(
      [&](Bus& bus, const Region& region) {
        for (std::uint32_t seed = 1; seed <= 8; ++seed) {
          expect_learns(bus, region, random_job(kTinyChip, seed));
        }
      },
      {.pages = 256});
}

TEST_P(EachModel, LearnsInARegionAtAnyPageAndStaysInIt) {
  const std::int64_t pages = program_at(0).region_pages;
  host([&](Bus& bus, const Region& memory) {
    for (const std::int64_t page : {std::int64_t{7}, kPlatformPages - pages}) {
      const std::vector<Word> before = all_but(memory, page, pages);
      expect_learns(bus, {memory.words.subspan(page * kPageWords, pages * kPageWords), page}, job_);
      EXPECT_TRUE(all_but(memory, page, pages) == before) << page;
    }
  });
}

TEST_P(EachModel, TooSmallARegionIsAFaultThatWritesNothingOutside) {
  host([&](Bus& bus, const Region& memory) {
    Program program = program_at(5);
    while (--program.region_pages > 0) {
      const std::vector<Word> before = all_but(memory, 5, program.region_pages);
      EXPECT_EQ(run(bus, program).stop, Stop::kOutOfRegion) << program.region_pages;
      EXPECT_TRUE(all_but(memory, 5, program.region_pages) == before) << program.region_pages;
    }
    expect_learns(bus, memory, job_);
  });
}

/// The rows are inside the region, so the first access outside it is a write.
TEST_P(EachModel, ATableThatLeavesTheRegionIsAFaultThatWritesNothingOutside) {
  host([&](Bus& bus, const Region& memory) {
    Program program = program_at(5);
    program.layout.table_stride = kPageWords - Layout::kEntryWords;
    const std::vector<Word> before = all_but(memory, 5, program.region_pages);
    EXPECT_EQ(run(bus, program).stop, Stop::kOutOfRegion);
    EXPECT_TRUE(all_but(memory, 5, program.region_pages) == before);
  });
}

TEST_P(EachModel, AMemoryErrorIsAFaultThatWritesNothingOutside) {
  host([&](Bus& bus, const Region& memory) {
    const std::int64_t pages = program_at(0).region_pages;
    for (std::int64_t page = kPlatformPages - pages + 1; page <= kPlatformPages; ++page) {
      const std::vector<Word> before = all_but(memory, page, pages);
      EXPECT_EQ(run(bus, program_at(page)).stop, Stop::kBusError) << page;
      EXPECT_TRUE(all_but(memory, page, pages) == before) << page;
    }
    expect_learns(bus, memory, job_);
  });
}

TEST_P(EachModel, ARegionDoesNotWrapRoundTheAddressSpace) {
  const std::int64_t last_page = addressable_words(chip_) / kPageWords - 1;
  const std::int64_t pages = chip_ == kTinyChip ? last_page + 1 : kPlatformPages;
  host(
      [&](Bus& bus, const Region& memory) {
        const std::vector<Word> before = all_but(memory, pages - 1, 1);
        const Stop stop = run(bus, program_at(last_page)).stop;
        EXPECT_TRUE(stop == Stop::kOutOfRegion || stop == Stop::kBusError) << name(stop);
        EXPECT_TRUE(all_but(memory, pages - 1, 1) == before);
      },
      {.pages = pages});
}

TEST_P(EachModel, DriverRefusesAnotherChipABadSettingAndTooLittleMemory) {
  host([&](Bus& bus, const Region& memory) {
    const Chip& other = chip_ == kBaseChip ? kWideChip : kBaseChip;
    EXPECT_THROW(learn_on_chip(bus, memory, other, job_.job()), ChipFault);
    EXPECT_THROW(learn_on_chip(bus, {memory.words.first(kPageWords)}, chip_, job_.job()),
                 ChipFault);
    TestJob crowded = job_;
    crowded.parameters.pool = chip_.max_pool + 1;
    EXPECT_THROW(learn_on_chip(bus, memory, chip_, crowded.job()), ChipFault);
    EXPECT_EQ(read(bus, Reg::kCycles), 0);
  });
}

/// Reads one register with some bits set, as a broken chip or link might.
struct StuckBits final : Bus {
  StuckBits(Bus& bus, Reg reg, std::uint32_t bits) : bus(bus), reg(reg), bits(bits) {}

  bool read(std::uint32_t offset, std::uint32_t& value) override {
    const bool okay = bus.read(offset, value);
    if (offset == static_cast<std::uint32_t>(reg)) value |= bits;
    return okay;
  }
  bool write(std::uint32_t offset, std::uint32_t value) override {
    return bus.write(offset, value);
  }
  bool wait_for_interrupt() override { return bus.wait_for_interrupt(); }

  Bus& bus;
  Reg reg;
  std::uint32_t bits;
};

TEST_P(EachModel, DriverRefusesANetThatTheJobCannotHaveGrown) {
  const TestJob test = short_job({2, 1, 6, 0}, Targets::kSmooth);
  const Job job = test.job(chip_);
  host([&](Bus& bus, const Region& memory) {
    for (const Reg reg : {Reg::kBestHidden, Reg::kBestBuffer, Reg::kOutputBuffer}) {
      for (const std::uint32_t bits : {3U, 0x4000'0000U, 0x8000'0000U}) {
        StuckBits broken(bus, reg, bits);
        EXPECT_THROW(learn_on_chip(broken, memory, chip_, job), ChipFault);
      }
    }
    const std::int64_t log =
        packed_layout(job.pool()).entry(-1, TableMap(job.parameters).frozen_column(0));
    for (const int fan_in_then_source : {0, 1}) {
      Region spoilt = memory;
      spoilt.download = [&](std::span<Word> words) { words[log + fan_in_then_source] = 0x7000; };
      EXPECT_THROW(learn_on_chip(bus, spoilt, chip_, job), ChipFault);
    }
    expect_learns(bus, memory, test);
  });
}

TEST_P(EachModel, AbortAndResetEndARunAtAnyTimeAndLeaveNoTrace) {
  host(
      [&](Bus& bus, const Region& region) {
        const std::vector<std::int64_t> after_reset = read_all(bus);
        Driver driver(bus, chip_);
        for (const int sleeps : {0, 1, 7, 30}) {
          for (const Command command : {Command::kAbort, Command::kReset}) {
            driver.start(place_job(region, chip_, job_.job(chip_)));
            for (int sleep = 0; sleep < sleeps; ++sleep) ASSERT_FALSE(bus.wait_for_interrupt());
            driver.command(command);
            while (driver.busy()) {
            }
            ASSERT_EQ(bus.wait_for_interrupt(), command == Command::kAbort);
            if (command == Command::kAbort) {
              EXPECT_EQ(driver.finish().stop, Stop::kAborted);
            } else {
              EXPECT_EQ(read_all(bus), after_reset);
            }
          }
        }
        expect_learns(bus, region, job_);
      },
      {.pages = kPlatformPages, .sleep_cycles = 100});
}

TEST_P(EachModel, APacketOfTheWrongLengthIsAFault) {
  if (chip_.streams == 0) GTEST_SKIP() << "the chip has no streams";
  for (const int inputs : {4, 6}) {
    Dice dice(1);
    TestJob job = job_;
    job.add_stream(3, Targets::kSmooth, dice);
    job.stream.samples[2].inputs.resize(inputs);
    host(
        [&](Bus& bus, const Region& region) {
          EXPECT_EQ(run(bus, place_job(region, chip_, job.job(chip_))).stop, Stop::kBadPacket);
          expect_learns(bus, region, job_);
        },
        {.pages = kPlatformPages, .stream = &job.stream, .value_format = formats_of(chip_).value});
    EXPECT_EQ(job.stream.answers.size(), 2 * job.parameters.shape.outputs);
  }
}

TEST(Bus, BothModelsEndWithTheSameRegisters) {
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    const TestJob job = random_job(kTinyChip, seed);
    std::vector<std::vector<std::int64_t>> registers;
    for (const ChipFactory& model : {tlm_chip(kBaseChip), rtl_chip(kBaseChip)}) {
      simulate(model, {.pages = 256}, [&](Bus& bus, const Region& region) {
        learn_on_chip(bus, region, kBaseChip, job.job());
        registers.push_back(read_all(bus));
      });
    }
    for (const RegisterInfo& info : registers_of(kBaseChip)) {
      const std::size_t word = static_cast<std::size_t>(info.reg) / 4;
      EXPECT_EQ(registers.at(0).at(word), registers.at(1).at(word))
          << info.name << ", seed " << seed;
    }
  }
}

std::string model_name(const testing::TestParamInfo<EachModel::ParamType>& info) {
  const auto [rtl, chip] = info.param;
  return (rtl ? "rtl_" : "tlm_") + std::string(kNamedChips.at(chip).name);
}

INSTANTIATE_TEST_SUITE_P(Bus, EachModel,
                         testing::Combine(testing::Bool(),
                                          testing::Range<std::size_t>(0, kNamedChips.size())),
                         model_name);

}  // namespace
}  // namespace cascore
