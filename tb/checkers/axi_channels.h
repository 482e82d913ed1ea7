#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "systemc/rtl/core.h"

namespace cascore {

/// One VALID/READY channel in one cycle.
struct AxiChannel {
  bool valid = false;
  bool ready = false;
  std::uint64_t payload = 0;  ///< But for the data of the memory port.

  [[nodiscard]] bool taken() const { return valid && ready; }
  [[nodiscard]] bool waits() const { return valid && !ready; }
};

/// Every channel of the core's ports. It sends on those before kFirstToCore.
enum AxiChannelIndex : std::uint8_t {
  kMemoryAr,
  kMemoryAw,
  kMemoryW,
  kRegisterR,
  kRegisterB,
  kAnswerT,
  kMemoryR,
  kMemoryB,
  kRegisterAr,
  kRegisterAw,
  kRegisterW,
  kSampleT,
  kAxiChannels,
};
inline constexpr AxiChannelIndex kFirstToCore = kMemoryR;

inline constexpr std::array<std::string_view, kAxiChannels> kAxiChannelNames{
    "memory AR", "memory AW", "memory W",    "register R",  "register B", "answer stream",
    "memory R",  "memory B",  "register AR", "register AW", "register W", "sample stream"};

using AxiChannels = std::array<AxiChannel, kAxiChannels>;

inline AxiChannels axi_channels(const Pins& pins) {
  const auto channel = [](std::uint8_t valid, std::uint8_t ready, std::uint64_t word,
                          std::uint64_t more = 0, std::uint64_t last = 0) {
    return AxiChannel{valid != 0, ready != 0, word | more << 32 | last << 48};
  };
  return {
      channel(pins.mem_arvalid_o, pins.mem_arready_i, pins.mem_araddr_o, pins.mem_arlen_o,
              pins.mem_arsize_o),
      channel(pins.mem_awvalid_o, pins.mem_awready_i, pins.mem_awaddr_o, pins.mem_awlen_o,
              pins.mem_awsize_o),
      channel(pins.mem_wvalid_o, pins.mem_wready_i, 0, pins.mem_wstrb_o.get(), pins.mem_wlast_o),
      channel(pins.reg_rvalid_o, pins.reg_rready_i, pins.reg_rdata_o, pins.reg_rresp_o),
      channel(pins.reg_bvalid_o, pins.reg_bready_i, pins.reg_bresp_o),
      channel(pins.answer_tvalid_o, pins.answer_tready_i, pins.answer_tdata_o, pins.answer_tlast_o),
      channel(pins.mem_rvalid_i, pins.mem_rready_o, 0, pins.mem_rresp_i, pins.mem_rlast_i),
      channel(pins.mem_bvalid_i, pins.mem_bready_o, pins.mem_bresp_i),
      channel(pins.reg_arvalid_i, pins.reg_arready_o, pins.reg_araddr_i),
      channel(pins.reg_awvalid_i, pins.reg_awready_o, pins.reg_awaddr_i),
      channel(pins.reg_wvalid_i, pins.reg_wready_o, pins.reg_wdata_i, pins.reg_wstrb_i),
      channel(pins.sample_tvalid_i, pins.sample_tready_o, pins.sample_tdata_i, pins.sample_tlast_i),
  };
}

/// AXI forbids a burst to cross a multiple of this many bytes.
inline constexpr std::int64_t kAxiBoundary = 4096;

/// The bytes of a burst on the memory port.
struct AxiBurst {
  std::int64_t first = 0;
  std::int64_t end = 0;
  int beats = 0;
  int beat_bytes = 0;

  explicit AxiBurst(const AxiChannel& address)
      : first(static_cast<std::uint32_t>(address.payload)),
        beats(static_cast<std::uint8_t>(address.payload >> 32) + 1),
        beat_bytes(1 << (address.payload >> 48)) {
    end = first + std::int64_t{beat_bytes} * beats;
  }
};

}  // namespace cascore
