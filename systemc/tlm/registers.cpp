#include "systemc/tlm/registers.h"

#include <utility>

#include "systemc/platform/chip_module.h"

namespace cascore::blocks {
namespace {

constexpr int kAccessCycles = 3;

}  // namespace

Registers::Registers(const sc_core::sc_module_name& name, const Chip& chip)
    : ChipBlock(name, chip) {
  reset();
  host.register_b_transport(this, &Registers::serve_host);
  SC_METHOD(update_interrupt);
  sensitive << pending_changed_;
}

void Registers::reset() {
  for (const RegisterInfo& info : registers_of(chip())) {
    if (info.access != Access::kCommand) values_[info.reg] = info.reset;
  }
  resetting_ = false;
}

void Registers::serve_host(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  // START, and what a read sees, depend on the time.
  wait(delay);
  serve_register(
      payload, [this](std::uint32_t offset, std::uint32_t& value) { return read(offset, value); },
      [this](std::uint32_t offset, std::uint32_t value) { return write(offset, value); });
  delay = clock_cycles(kAccessCycles);
}

bool Registers::read(std::uint32_t offset, std::uint32_t& value) {
  if (offset >= 4 * kRegisterWords) return false;
  if (values_[Reg::kBusy] != 0) {
    values_[Reg::kCycles] = to_cycles(sc_core::sc_time_stamp() - started_);
  }
  // A word that starts no register is the high half of the one before it.
  for (const RegisterInfo& info : registers_of(chip())) {
    const auto start = static_cast<std::uint32_t>(info.reg);
    if (offset == start) value = static_cast<std::uint32_t>(values_[info.reg]);
    if (offset == start + 4) value = static_cast<std::uint32_t>(values_[info.reg] >> 32);
  }
  return true;
}

bool Registers::write(std::uint32_t offset, std::uint32_t value) {
  const bool interrupts_run = offset == static_cast<std::uint32_t>(Reg::kCommand) &&
                              value >= static_cast<std::uint32_t>(Command::kAbort);
  if (values_[Reg::kBusy] != 0 && !interrupts_run) return false;
  for (const RegisterInfo& info : registers_of(chip())) {
    if (offset != static_cast<std::uint32_t>(info.reg)) continue;
    if (info.access == Access::kReadOnly || std::cmp_less(value, info.min) ||
        std::cmp_greater(value, info.max))
      return false;
    if (info.access == Access::kCommand) {
      write_command(static_cast<Command>(value));
    } else {
      values_[info.reg] = value;
    }
    return true;
  }
  return false;
}

void Registers::write_command(Command command) {
  if (command != Command::kAbort && command != Command::kPause) set_pending(false);
  resetting_ = resetting_ || command == Command::kReset;
  if (command == Command::kStart) {
    values_[Reg::kBusy] = 1;
    started_ = sc_core::sc_time_stamp();
    sequencer.put(At::kSettings, values_);
  } else if (values_[Reg::kBusy] != 0) {
    sequencer.put(At::kCommand, command);
  } else if (resetting_) {
    reset();
  }
}

void Registers::serve(const Request& request) {
  if (request.address() != At::kStatus) return ChipBlock::serve(request);
  values_ = request.take<RegisterValues>();
  if (values_[Reg::kBusy] != 0) return;
  if (resetting_) return reset();
  values_[Reg::kCycles] = to_cycles(sc_core::sc_time_stamp() - started_);
  set_pending(true);
}

void Registers::set_pending(bool pending) {
  pending_ = pending;
  pending_changed_.notify(sc_core::SC_ZERO_TIME);
}

}  // namespace cascore::blocks
