#pragma once

#include <cstdint>
#include <deque>
#include <string_view>

#include "sw/chip/chip.h"
#include "systemc/rtl/probe.h"
#include "tb/checkers/axi_channels.h"

namespace cascore {

/// Holds every port to the rules of AXI4, AXI4-Lite and AXI4-Stream, and the core to its region.
/// It throws MismatchFound at the first violation. docs/verification.md lists the rules.
class ProtocolChecker final : public Monitor {
 public:
  void watch(Core& core) override;

 private:
  /// As the host has written them.
  struct Pages {
    std::int64_t first = 0;
    std::int64_t count = 1;
  };

  /// What has happened since the last reset.
  struct History {
    AxiChannels channels{};
    BeatData read_data = 0;  ///< Of a beat that waits.
    BeatData write_data = 0;

    int open_reads = 0;
    std::deque<AxiBurst> open_writes;
    std::deque<int> announced_beats;  ///< Of bursts whose data is not complete.
    std::deque<int> sent_beats;       ///< Of bursts whose address has not come.
    int beats = 0;

    int register_reads = 0;
    std::deque<std::uint32_t> register_offsets;
    std::deque<std::uint32_t> register_values;

    Pages region;
    bool resets = false;  ///< RESET has been written, and takes effect once the core is idle.
    bool halts = false;   ///< This run has been given a reason to.
    int late_bursts = 0;
  };

  void check_handshakes(const AxiChannels& now) const;
  void check_data(AxiChannelIndex index, const AxiChannel& now, const PortPin& data,
                  BeatData& past);
  void check_independence(Core& core, const AxiChannels& now) const;
  void check_burst(AxiChannelIndex index, const AxiBurst& burst, const Pins& pins) const;
  void check_reads(const AxiChannels& now, const Pins& pins);
  void check_writes(const AxiChannels& now, const Pins& pins);
  void check_registers(const AxiChannels& now, const Pins& pins);
  void check_halt(const AxiChannels& now, const Pins& pins);
  void note_write(Reg reg, std::uint32_t value);
  void require(bool holds, int channel, std::string_view rule) const {
    if (!holds) fail(channel, rule);
  }
  [[noreturn]] void fail(int channel, std::string_view rule) const;

  History past_;
  bool was_in_reset_ = false;
  std::int64_t cycle_ = 0;
  std::int64_t busy_cycle_ = 0;
};

}  // namespace cascore
