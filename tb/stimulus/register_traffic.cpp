#include "tb/stimulus/register_traffic.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "tb/checkers/mismatch.h"

namespace cascore {
namespace {

constexpr std::uint32_t kRegisterSpace = 0x100;
constexpr std::int64_t kLargestWord = 0xffffffff;
constexpr std::int64_t kRefused = -1;

std::uint32_t offset_of(Reg reg) { return static_cast<std::uint32_t>(reg); }

void expect(const Harness& harness, std::string_view access, std::uint32_t offset, std::int64_t due,
            std::int64_t found) {
  if (due == found) return;
  const auto show = [](std::int64_t value) {
    return value == kRefused ? "SLVERR" : fmt::format("OKAY, {:#x}", value);
  };
  throw MismatchFound(
      {harness.cycle(), 0, fmt::format("{} at {:#x}", access, offset), show(due), show(found)});
}

std::int64_t await_read(Harness& harness) {
  const AxiHost::Response response = harness.await(harness.host().read_responses);
  return response.okay ? std::int64_t{response.data} : kRefused;
}

std::int64_t read(Harness& harness, std::uint32_t offset) {
  harness.host().post_read(offset);
  return await_read(harness);
}

void expect_write(Harness& harness, Reg reg, std::int64_t value, bool okay) {
  const bool taken = harness.write(offset_of(reg), value);
  expect(harness, fmt::format("a write of {:#x}", value), offset_of(reg), okay ? 0 : kRefused,
         taken ? 0 : kRefused);
}

std::optional<RegisterInfo> register_at(const Chip& chip, std::uint32_t offset) {
  for (const RegisterInfo& info : registers_of(chip)) {
    if (offset_of(info.reg) == offset) return info;
  }
  return std::nullopt;
}

std::int64_t reset_word(const Chip& chip, std::uint32_t offset) {
  if (const auto info = register_at(chip, offset)) {
    return info->access == Access::kCommand ? 0 : info->reset & kLargestWord;
  }
  const auto before = register_at(chip, offset - 4);
  return before && before->max > kLargestWord ? 0 : kRefused;
}

std::uint32_t any_value(const std::optional<RegisterInfo>& info, Dice& dice) {
  if (!info || dice.one_in(4)) return dice.word() >> dice.whole(0, 31);
  if (dice.one_in(4)) return dice.one_in(2) ? info->min - 1 : info->max + 1;
  return legal_value(*info, dice);
}

}  // namespace

std::int64_t legal_value(const RegisterInfo& info, Dice& dice) {
  if (dice.one_in(8)) return dice.one_in(2) ? info.min : info.max;
  return info.min + dice.word() % (info.max - info.min + 1);
}

void expect_reset_values(Harness& harness, const Chip& chip) {
  for (std::uint32_t offset = 0; offset < kRegisterSpace; offset += 4) {
    expect(harness, "a read after reset", offset, reset_word(chip, offset), read(harness, offset));
  }
}

void expect_settings(Harness& harness, const Chip& chip, const RegisterValues& settings) {
  for (std::uint32_t offset = 0; offset < kRegisterSpace; offset += 4) {
    const std::optional<RegisterInfo> info = register_at(chip, offset);
    if (info && info->access == Access::kSetting && info->reg != Reg::kRandomState) {
      expect(harness, "a read", offset, settings[info->reg], read(harness, offset));
    } else if (reset_word(chip, offset) == kRefused) {
      expect(harness, "a read", offset, kRefused, read(harness, offset));
    }
  }
}

void write_each_setting_alone(Harness& harness, const Chip& chip, Dice& dice) {
  for (const RegisterInfo& info : registers_of(chip)) {
    if (info.access != Access::kSetting) continue;
    expect_write(harness, Reg::kCommand, static_cast<int>(Command::kReset), true);
    const std::int64_t value = legal_value(info, dice);
    expect_write(harness, info.reg, value, true);
    for (std::uint32_t offset = 0; offset < kRegisterSpace; offset += 4) {
      expect(harness, fmt::format("a read after a write to {}", info.name), offset,
             offset == offset_of(info.reg) ? value : reset_word(chip, offset),
             read(harness, offset));
    }
  }
}

void walk_ranges(Harness& harness, const Chip& chip) {
  for (const RegisterInfo& info : registers_of(chip)) {
    if (info.access == Access::kReadOnly) continue;
    std::set<std::int64_t> values;
    for (std::int64_t bit = 1; bit < kLargestWord; bit *= 2) {
      values.insert({info.min ^ bit, info.max ^ bit, info.max - bit, info.max + bit});
    }
    std::int64_t held = read(harness, offset_of(info.reg));
    for (const std::int64_t value : values) {
      const bool okay = value >= info.min && value <= info.max;
      if (value < 0 || value > kLargestWord || (okay && info.access == Access::kCommand)) continue;
      expect_write(harness, info.reg, value, okay);
      if (okay) held = value;
      expect(harness, "a read", offset_of(info.reg), held, read(harness, offset_of(info.reg)));
    }
  }
}

void exercise_registers(Harness& harness, const Chip& chip, Dice& dice) {
  constexpr int kAccesses = 300;
  struct Due {
    std::uint32_t write_offset;
    bool okay;
    std::uint32_t read_offset;
  };
  AxiHost& host = harness.host();
  std::vector<Due> dues;
  RegisterValues held;
  for (const RegisterInfo& info : registers_of(chip)) held[info.reg] = info.reset;

  while (dues.size() < kAccesses) {
    // The core ignores the low two bits of an address.
    const std::uint32_t address = dice.word() % kRegisterSpace;
    const std::optional<RegisterInfo> info = register_at(chip, address & ~3U);
    const std::uint32_t value = any_value(info, dice);
    const std::uint8_t strobes = dice.one_in(4) ? dice.whole(0, 14) : AxiHost::kAllStrobes;
    const bool okay = info && info->access != Access::kReadOnly &&
                      std::cmp_greater_equal(value, info->min) &&
                      std::cmp_less_equal(value, info->max) && strobes == AxiHost::kAllStrobes;
    if (okay && info->access == Access::kCommand) continue;
    if (okay) held[info->reg] = value;
    // These reads overtake the writes, so they go to words that no write can change.
    std::uint32_t other = dice.word() % kRegisterSpace;
    const auto target = register_at(chip, other & ~3U);
    if (target && target->access == Access::kSetting) other = offset_of(Reg::kId);
    host.post_write(address, value, strobes);
    host.post_read(other);
    dues.push_back({address, okay, other});
  }
  for (const Due& due : dues) {
    const bool okay = harness.await(host.write_responses).okay;
    expect(harness, "a write", due.write_offset, due.okay ? 0 : kRefused, okay ? 0 : kRefused);
    expect(harness, "a read", due.read_offset, reset_word(chip, due.read_offset & ~3U),
           await_read(harness));
  }
  for (const RegisterInfo& info : registers_of(chip)) {
    if (info.access != Access::kSetting) continue;
    expect(harness, "a read", offset_of(info.reg), held[info.reg],
           read(harness, offset_of(info.reg)));
  }
}

void refuse_commands_while_busy(Harness& harness) {
  for (const Command command : {Command::kStart, Command::kClear}) {
    expect_write(harness, Reg::kCommand, static_cast<int>(command), false);
  }
}

void refuse_writes_while_busy(Harness& harness, const Chip& chip, int count, Dice& dice) {
  const auto registers = registers_of(chip);
  for (; count > 0 && harness.busy(); --count) {
    const RegisterInfo& info = registers.at(dice.word() % registers.size());
    // The run may end before the write arrives, so a command must be harmless then.
    const bool commands = info.access == Access::kCommand;
    const bool okay = harness.write(offset_of(info.reg), commands ? 0 : legal_value(info, dice));
    if (harness.busy()) {
      expect(harness, "a write while busy", offset_of(info.reg), kRefused, okay ? 0 : kRefused);
    }
  }
}

}  // namespace cascore
