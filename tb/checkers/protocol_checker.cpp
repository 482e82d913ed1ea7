#include "tb/checkers/protocol_checker.h"

#include <fmt/core.h>

#include <utility>

#include "sw/chip/layout.h"
#include "sw/chip/timing.h"
#include "tb/checkers/mismatch.h"

namespace cascore {
namespace {

/// The look for combinational paths takes two more evaluations, so it is made only this often.
constexpr int kIndependencePeriod = 31;
constexpr std::uint8_t kExclusiveOkay = 1;
constexpr unsigned kLowByteStrobes = 0x5555;
/// BURST, PROT, ID, CACHE and LOCK: see docs/memory.md.
constexpr std::array<std::uint8_t, 5> kAttributes{0b01, 0b010, 0, 0b0011, 0};
/// A halt takes three cycles to arrive, and lets the burst at hand begin.
constexpr int kMostLateBursts = 4;

constexpr bool is_error(std::uint8_t response) { return response > kExclusiveOkay; }

void invert_handshake_inputs(Core& core) {
  const Pins& pins = core.pins();
  for (std::uint8_t* input :
       {&pins.mem_arready_i, &pins.mem_awready_i, &pins.mem_wready_i, &pins.reg_rready_i,
        &pins.reg_bready_i, &pins.answer_tready_i, &pins.mem_rvalid_i, &pins.mem_bvalid_i,
        &pins.reg_arvalid_i, &pins.reg_awvalid_i, &pins.reg_wvalid_i, &pins.sample_tvalid_i}) {
    *input ^= 1U;
  }
  core.evaluate();
}

}  // namespace

void ProtocolChecker::watch(Core& core) {
  const Pins& pins = core.pins();
  const AxiChannels now = axi_channels(pins);
  for (int index = 0; was_in_reset_ && index < kFirstToCore; ++index) {
    require(!now[index].valid, index, "VALID is low after a clock edge in reset");
  }
  was_in_reset_ = pins.rst_ni == 0;
  if (was_in_reset_) {
    past_ = {};
    return;
  }
  check_handshakes(now);
  check_data(kMemoryR, now[kMemoryR], pins.mem_rdata_i, past_.read_data);
  check_data(kMemoryW, now[kMemoryW], pins.mem_wdata_o, past_.write_data);
  if (++cycle_ % kIndependencePeriod == 0) check_independence(core, now);
  check_reads(now, pins);
  check_writes(now, pins);
  check_registers(now, pins);
  check_halt(now, pins);
  past_.channels = now;
  busy_cycle_ = pins.observe_busy_o != 0 ? busy_cycle_ + 1 : 0;
}

void ProtocolChecker::check_handshakes(const AxiChannels& now) const {
  for (int index = 0; index < kAxiChannels; ++index) {
    if (!past_.channels[index].waits()) continue;
    require(now[index].valid, index, "VALID stays high until READY");
    require(now[index].payload == past_.channels[index].payload, index,
            "the payload holds still until READY");
  }
}

void ProtocolChecker::check_data(AxiChannelIndex index, const AxiChannel& now, const PortPin& data,
                                 BeatData& past) {
  if (past_.channels[index].waits()) {
    require(data.get() == past, index, "the data holds still until READY");
  } else if (now.waits()) {
    past = data.get();
  }
}

void ProtocolChecker::check_independence(Core& core, const AxiChannels& now) const {
  invert_handshake_inputs(core);
  const AxiChannels other = axi_channels(core.pins());
  invert_handshake_inputs(core);
  for (int index = 0; index < kAxiChannels; ++index) {
    const bool same = index < kFirstToCore ? other[index].valid == now[index].valid
                                           : other[index].ready == now[index].ready;
    require(same, index, "no VALID or READY depends on another in the same cycle");
  }
}

void ProtocolChecker::check_burst(AxiChannelIndex index, const AxiBurst& burst,
                                  const Pins& pins) const {
  const std::array attributes =
      index == kMemoryAr ? std::array{pins.mem_arburst_o, pins.mem_arprot_o, pins.mem_arid_o,
                                      pins.mem_arcache_o, pins.mem_arlock_o}
                         : std::array{pins.mem_awburst_o, pins.mem_awprot_o, pins.mem_awid_o,
                                      pins.mem_awcache_o, pins.mem_awlock_o};
  require(attributes == kAttributes, index, "BURST, PROT, ID, CACHE and LOCK are as documented");
  require(burst.beat_bytes == pins.mem_wdata_o.bytes(), index, "a beat is as wide as the port");
  require(burst.first % burst.beat_bytes == 0, index, "an address is that of a whole beat");
  require(burst.first / kAxiBoundary == (burst.end - 1) / kAxiBoundary, index,
          "a burst crosses no 4 KB boundary");
  require(burst.first >= past_.region.first * kPageBytes &&
              burst.end <= (past_.region.first + past_.region.count) * kPageBytes,
          index, "a burst stays in the region");
}

void ProtocolChecker::check_reads(const AxiChannels& now, const Pins& pins) {
  require(pins.observe_busy_o != 0 || (past_.open_reads == 0 && !now[kMemoryAr].valid), kMemoryAr,
          "an idle core has no burst under way");
  if (now[kMemoryR].taken() && pins.mem_rlast_i != 0) --past_.open_reads;
  if (!now[kMemoryAr].taken()) return;
  const AxiBurst read(now[kMemoryAr]);
  check_burst(kMemoryAr, read, pins);
  for (const AxiBurst& write : past_.open_writes) {
    require(read.end <= write.first || read.first >= write.end, kMemoryAr,
            "a read waits for the response to a write of the same beat");
  }
  require(++past_.open_reads <= kMostOpenBursts, kMemoryAr, "at most 1,024 bursts are unanswered");
}

void ProtocolChecker::check_writes(const AxiChannels& now, const Pins& pins) {
  require(pins.observe_busy_o != 0 ||
              (past_.open_writes.empty() && past_.sent_beats.empty() && past_.beats == 0 &&
               !now[kMemoryAw].valid && !now[kMemoryW].valid),
          kMemoryAw, "an idle core has no burst under way");
  if (now[kMemoryB].taken()) {
    require(!past_.open_writes.empty(), kMemoryB, "a response follows its write");
    past_.open_writes.pop_front();
  }
  if (now[kMemoryAw].taken()) {
    check_burst(kMemoryAw, past_.open_writes.emplace_back(now[kMemoryAw]), pins);
    past_.announced_beats.push_back(past_.open_writes.back().beats);
  }
  if (now[kMemoryW].taken()) {
    const auto strobes = static_cast<unsigned>(pins.mem_wstrb_o.get());
    require((strobes & kLowByteStrobes) == (strobes >> 1 & kLowByteStrobes), kMemoryW,
            "a word is written whole or not at all");
    ++past_.beats;
    if (pins.mem_wlast_o != 0) past_.sent_beats.push_back(std::exchange(past_.beats, 0));
  }
  // Address and data may come in either order.
  if (past_.announced_beats.empty()) return;
  const bool complete = !past_.sent_beats.empty();
  const int announced = past_.announced_beats.front();
  require(complete ? past_.sent_beats.front() == announced : past_.beats < announced, kMemoryW,
          "WLAST marks the last beat of a burst, and no other");
  if (!complete) return;
  past_.announced_beats.pop_front();
  past_.sent_beats.pop_front();
}

void ProtocolChecker::check_registers(const AxiChannels& now, const Pins& pins) {
  if (now[kRegisterR].valid) {
    require(past_.register_reads > 0, kRegisterR, "a response follows its address");
    require(pins.reg_rresp_o != kExclusiveOkay, kRegisterR, "AXI4-Lite has no EXOKAY");
  }
  if (now[kRegisterB].valid) {
    require(!past_.register_offsets.empty() && !past_.register_values.empty(), kRegisterB,
            "a response follows both address and data");
    require(pins.reg_bresp_o != kExclusiveOkay, kRegisterB, "AXI4-Lite has no EXOKAY");
  }
  if (now[kRegisterR].taken()) --past_.register_reads;
  if (now[kRegisterB].taken()) {
    if (pins.reg_bresp_o == 0) {
      note_write(static_cast<Reg>(past_.register_offsets.front() & ~3U),
                 past_.register_values.front());
    }
    past_.register_offsets.pop_front();
    past_.register_values.pop_front();
  }
  if (now[kRegisterAr].taken()) ++past_.register_reads;
  if (now[kRegisterAw].taken()) past_.register_offsets.push_back(pins.reg_awaddr_i);
  if (now[kRegisterW].taken()) past_.register_values.push_back(pins.reg_wdata_i);
}

void ProtocolChecker::note_write(Reg reg, std::uint32_t value) {
  if (reg == Reg::kRegionPage) past_.region.first = value;
  if (reg == Reg::kRegionPages) past_.region.count = value;
  if (reg != Reg::kCommand) return;
  const auto command = static_cast<Command>(value);
  past_.resets |= command == Command::kReset;
  past_.halts |= command == Command::kReset || command == Command::kAbort;
}

void ProtocolChecker::check_halt(const AxiChannels& now, const Pins& pins) {
  for (const AxiChannelIndex channel : {kMemoryAr, kMemoryAw}) {
    if (!past_.halts || !now[channel].taken()) continue;
    require(++past_.late_bursts <= kMostLateBursts, channel,
            "at most four bursts follow ABORT, RESET or an error response");
  }
  past_.halts |= (now[kMemoryR].taken() && is_error(pins.mem_rresp_i)) ||
                 (now[kMemoryB].taken() && is_error(pins.mem_bresp_i));
  if (pins.observe_busy_o != 0) return;
  if (past_.resets) past_.region = {};
  past_.resets = past_.halts = false;
  past_.late_bursts = 0;
}

void ProtocolChecker::fail(int channel, std::string_view rule) const {
  throw MismatchFound({busy_cycle_, 0, fmt::format("bus protocol, {}", kAxiChannelNames[channel]),
                       std::string(rule), "breaks that rule"});
}

}  // namespace cascore
