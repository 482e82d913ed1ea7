#include "sw/driver/driver.h"

#include <limits>

namespace cascore {
namespace {

constexpr std::int64_t kLargestWord = std::numeric_limits<std::uint32_t>::max();

}  // namespace

void Driver::start(const Program& program) {
  failure_.reset();
  for (const Reg identity : {Reg::kId, Reg::kBuild}) {
    check(read(identity) == (register_info(chip_, identity).reset & kLargestWord), identity);
  }
  const RegisterValues values = encode(program, chip_);
  for (const RegisterInfo& info : registers_of(chip_)) {
    if (info.access == Access::kSetting) write(info.reg, values[info.reg]);
  }
  command(Command::kStart);
}

void Driver::command(Command command) { write(Reg::kCommand, static_cast<std::int64_t>(command)); }

bool Driver::busy() { return read(Reg::kBusy) != 0; }

Progress Driver::progress() {
  return {.hidden = static_cast<int>(read(Reg::kHidden)),
          .epochs = read(Reg::kEpochs),
          .train_error = read_mean(Reg::kTrainError)};
}

RunReport Driver::finish() {
  const RunReport report{.stop = static_cast<Stop>(read(Reg::kStop)),
                         .epochs = read(Reg::kEpochs),
                         .hidden = static_cast<int>(read(Reg::kHidden)),
                         .best = {.hidden = static_cast<int>(read(Reg::kBestHidden)),
                                  .buffer = static_cast<int>(read(Reg::kBestBuffer)),
                                  .validation_error = read_mean(Reg::kBestError)},
                         .output_buffer = static_cast<int>(read(Reg::kOutputBuffer)),
                         .random_state = static_cast<std::uint32_t>(read(Reg::kRandomState)),
                         .counters = {.cycles = read(Reg::kCycles),
                                      .macs = read(Reg::kMacs),
                                      .saturations = read(Reg::kSaturations)}};
  command(Command::kClear);
  return report;
}

std::int64_t Driver::read(Reg reg) {
  const auto offset = static_cast<std::uint32_t>(reg);
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  check(bus_.read(offset, low), reg);
  if (register_info(chip_, reg).max > kLargestWord) check(bus_.read(offset + 4, high), reg);
  return std::int64_t{high} << 32 | low;
}

double Driver::read_mean(Reg reg) { return static_cast<double>(read(reg)) * Formats::mean().lsb(); }

void Driver::write(Reg reg, std::int64_t value) {
  if (failure_) return;
  check(value >= 0 && value <= kLargestWord &&
            bus_.write(static_cast<std::uint32_t>(reg), static_cast<std::uint32_t>(value)),
        reg);
}

void Driver::check(bool good, Reg reg) {
  if (!good && !failure_) failure_ = Failure{reg};
}

}  // namespace cascore
