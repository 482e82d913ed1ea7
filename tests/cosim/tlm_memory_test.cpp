// What the TLM chip does on its memory socket.

#include <gtest/gtest.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "systemc/tlm/tlm_chip.h"
#include "tests/support/jobs.h"

namespace cascore {
namespace {

constexpr std::int64_t kPlatformPages = 1024;
constexpr int kLatency = 9;
constexpr int kOpenBursts = 2;
constexpr std::uint64_t kGrantBytes = 256;

enum class Grants {
  kAll,
  kNone,
  kSmall,
  kFleeting,  ///< Copies to read from, which the next transaction withdraws and spoils.
};

/// Words that were read, and words that were written.
using Words = std::array<std::int64_t, 2>;

/// The chip behind a bridge that decides on DMI, and counts what passes.
class Bridged final : public ChipModule {
 public:
  Bridged(const sc_core::sc_module_name& name, Grants grants, const Listeners& listeners,
          Words& passed)
      : ChipModule(name), chip_("chip", kBaseChip, listeners), grants_(grants), passed_(passed) {
    registers.bind(chip_.registers);
    chip_.interrupt.bind(interrupt);
    chip_.samples.bind(samples);
    chip_.answers.bind(answers);
    chip_.memory.bind(from_chip_);
    to_memory_.bind(memory);
    from_chip_.register_b_transport(this, &Bridged::transport);
    from_chip_.register_get_direct_mem_ptr(this, &Bridged::grant);
  }

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    EXPECT_LE(payload.get_address() % 4096 + payload.get_data_length(), 4096);
    passed_.at(payload.is_write() ? 1 : 0) +=
        payload.get_data_length() / std::int64_t{sizeof(Word)};
    to_memory_->b_transport(payload, delay);
    if (grants_ != Grants::kFleeting) return;
    from_chip_->invalidate_direct_mem_ptr(copied_, copied_);
    copy_.fill(0x77);
    payload.set_dmi_allowed(++transactions_ % 2 == 0);
  }

  bool grant(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
    const bool granted = to_memory_->get_direct_mem_ptr(payload, dmi);
    if (grants_ == Grants::kAll) return granted;
    const std::uint64_t first = payload.get_address() / kGrantBytes * kGrantBytes;
    dmi.set_dmi_ptr(dmi.get_dmi_ptr() + first);
    dmi.set_start_address(first);
    dmi.set_end_address(first + kGrantBytes - 1);
    if (grants_ == Grants::kFleeting) {
      std::copy_n(dmi.get_dmi_ptr(), kGrantBytes, copy_.begin());
      dmi.set_dmi_ptr(copy_.data());
      dmi.allow_read();
      copied_ = first;
    }
    return grants_ != Grants::kNone;
  }

  TlmChip chip_;
  tlm_utils::simple_target_socket<Bridged> from_chip_{"from_chip"};
  tlm_utils::simple_initiator_socket<Bridged> to_memory_{"to_memory"};
  Grants grants_;
  Words& passed_;
  std::array<unsigned char, kGrantBytes> copy_{};
  std::uint64_t copied_ = 0;
  int transactions_ = 0;
};

struct Seen {
  std::vector<Word> memory;
  std::int64_t cycles = 0;
  Words passed{};
  Words reported{};
};

Seen learn_behind(Grants grants, const TestJob& job) {
  Seen seen;
  const Listeners listeners{.on_transfer = [&](const Transfer& transfer, bool writes) {
    seen.reported.at(writes ? 1 : 0) += transfer.words();
  }};
  simulate([&] { return std::make_unique<Bridged>("bridged", grants, listeners, seen.passed); },
           {.pages = kPlatformPages,
            .first_page = 3,
            .latency = kLatency,
            .open_bursts = kOpenBursts,
            .stream = &job.stream,
            .value_format = formats_of(kBaseChip).value},
           [&](Bus& bus, const Region& region) {
             seen.cycles = learn_on_chip(bus, region, kBaseChip, job.job()).counters.cycles;
             seen.memory.assign(region.words.begin(), region.words.end());
           });
  return seen;
}

/// Whole-net descent, and the pool with and without a source and a stream.
TestJob job_for(std::uint32_t seed) {
  if (seed % 2 == 0) return whole_net_job(seed);
  Dice dice(seed);
  TestJob job = short_job({dice.whole(1, 9), dice.whole(1, 4), 300, 20}, Targets::kSmooth, seed);
  if (seed % 3 == 0) job.add_source({2, 2, 2}, dice);
  if (seed % 4 == 1) job.add_stream(10, Targets::kSmooth, dice);
  return job;
}

TEST(TlmMemory, NeitherTheMemoryNorTheCyclesDependOnDmi) {
  for (std::uint32_t seed = 1; seed <= 10; ++seed) {
    const TestJob job = job_for(seed);
    SCOPED_TRACE(job.describe());
    const Seen direct = learn_behind(Grants::kAll, job);
    EXPECT_EQ(direct.passed, Words{});
    for (const Grants grants : {Grants::kSmall, Grants::kFleeting, Grants::kNone}) {
      const Seen seen = learn_behind(grants, job);
      EXPECT_TRUE(seen.memory == direct.memory) << static_cast<int>(grants);
      EXPECT_EQ(seen.cycles, direct.cycles) << static_cast<int>(grants);
      EXPECT_EQ(seen.passed[0] < seen.reported[0], grants != Grants::kNone);
    }
  }
}

TEST(TlmMemory, AListenerHearsOfEveryWordOnTheSocket) {
  for (std::uint32_t seed = 1; seed <= 10; ++seed) {
    const Seen seen = learn_behind(Grants::kNone, job_for(seed));
    // One more word is read to measure the latency.
    EXPECT_EQ(seen.passed, (Words{seen.reported[0] + 1, seen.reported[1]})) << seed;
    EXPECT_GT(seen.passed[1], 0);
  }
}

}  // namespace
}  // namespace cascore
