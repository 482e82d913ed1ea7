// Runs random jobs on an RTL that counts its lines, branches and toggles.
// Usage: coverage_run FIRST_SEED JOBS FILE.dat

#include <Vcovered.h>
#include <fmt/core.h>
#include <verilated_cov.h>

#include <string>

#include "tb/random_case.h"

namespace cascore {
namespace {

constexpr Chip reduced_chip() {
  Chip chip = kBaseChip;
  chip.name = "reduced";
  chip.lanes = CASCORE_LANES;
  chip.words = CASCORE_WORDS;
  chip.max_inputs = CASCORE_MAX_INPUTS;
  chip.max_outputs = CASCORE_MAX_OUTPUTS;
  chip.max_neurons = CASCORE_MAX_NEURONS;
  chip.max_pool = CASCORE_MAX_POOL;
  chip.max_rows = CASCORE_MAX_ROWS;
  chip.bus_bits = CASCORE_BUS_BITS;
  chip.lane_depth = CASCORE_LANE_DEPTH;
  chip.counter_bits = CASCORE_COUNTER_BITS;
  return chip;
}

/// Every job borrows the one model, which holds the counts. It powers up as zeros, so that only
/// the design's own work toggles a bit.
class BorrowedCore final : public Core {
 public:
#define CASCORE_BIND_PIN(bits, name) top.name,
  explicit BorrowedCore(Vcovered& top) : Core({CASCORE_PINS(CASCORE_BIND_PIN)}), top_(top) {}
#undef CASCORE_BIND_PIN

  void evaluate() override { top_.eval(); }
  void open_trace(const std::string& /*path*/) override {}
  void trace(std::uint64_t /*time*/) override {}
  void close_trace() override {}
  void flip_bit(const std::string& /*scope*/, const char* /*ram*/, int /*index*/,
                int /*bit*/) override {}

 private:
  Vcovered& top_;
};

int run(std::uint32_t first_seed, std::uint32_t jobs, const char* path) {
  VerilatedContext context;
  context.threads(1);
  Vcovered top(&context);
  const Bench bench{.core = [&](const Chip&, int) { return std::make_unique<BorrowedCore>(top); }};
  int status = 0;
  for (std::uint32_t seed = first_seed; seed < first_seed + jobs; ++seed) {
    Cover cover;
    const Verification result = run_case(RandomCase::draw(seed, reduced_chip()), cover, bench);
    if (const auto& mismatch = result.mismatch) {
      fmt::print("seed {}: {}: reference {}, rtl {}\n", seed, mismatch->where, mismatch->reference,
                 mismatch->rtl);
      status = 1;
    }
  }
  context.coveragep()->write(path);
  return status;
}

}  // namespace
}  // namespace cascore

int main(int argc, char** argv) {
  if (argc == 4) return cascore::run(std::stoul(argv[1]), std::stoul(argv[2]), argv[3]);
  std::fputs("usage: coverage_run FIRST_SEED JOBS FILE.dat\n", stderr);
  return 2;
}
