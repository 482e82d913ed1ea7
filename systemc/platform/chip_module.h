#pragma once

#include <cstdint>
#include <cstring>
#include <systemc>
#include <tlm>

#include "sw/chip/memory_timing.h"
#include "sw/chip/packets.h"

namespace cascore {

/// Both chip models run at 100 MHz. Only the ratio of delays to this period matters.
inline sc_core::sc_time clock_cycles(std::int64_t cycles) {
  return sc_core::sc_time::from_value(sc_core::sc_time(10, sc_core::SC_NS).value() * cycles);
}

inline std::int64_t to_cycles(const sc_core::sc_time& time) {
  return static_cast<std::int64_t>(time.value() / clock_cycles(1).value());
}

/// The passes keep blocks of rows on the stack, and sanitizers multiply that.
inline constexpr std::size_t kThreadStackBytes = std::size_t{1} << 20;

/// Goes with a chip's request for DMI. A memory that serves only so many bursts at a time says so
/// here, and any other may ignore it.
struct BurstLimit final : tlm::tlm_extension<BurstLimit> {
  int open_bursts = kMostOpenBursts;

  [[nodiscard]] tlm::tlm_extension_base* clone() const override { return new BurstLimit(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override {
    open_bursts = static_cast<const BurstLimit&>(other).open_bursts;
  }
};

/// What a platform sees of a chip, be it the TLM model or the RTL.
///
/// `registers` takes aligned four-byte accesses at offsets from zero. For the RTL, `memory` must
/// grant DMI over the region; the TLM model takes DMI where it gets it. The read latency is the
/// memory's latency for reads and writes alike. The two stream ports may be left unbound.
class ChipModule : public sc_core::sc_module {
 public:
  using SamplePort =
      sc_core::sc_port<tlm::tlm_blocking_get_if<Packet>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;
  using AnswerPort =
      sc_core::sc_port<tlm::tlm_blocking_put_if<Packet>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;

  tlm::tlm_target_socket<> registers{"registers"};
  tlm::tlm_initiator_socket<> memory{"memory"};
  sc_core::sc_out<bool> interrupt{"interrupt"};
  SamplePort samples{"samples"};
  AnswerPort answers{"answers"};

 protected:
  explicit ChipModule(const sc_core::sc_module_name& name) : sc_module(name) {}
};

/// Answers a register access with `read(offset, value)` or `write(offset, value)`, each of which
/// returns whether the chip accepted it.
template <typename Read, typename Write>
void serve_register(tlm::tlm_generic_payload& payload, Read read, Write write) {
  constexpr unsigned kRegisterSpace = 0x100;
  std::uint32_t value = 0;
  const auto offset = static_cast<std::uint32_t>(payload.get_address());
  bool accepted = payload.get_address() < kRegisterSpace && offset % sizeof value == 0 &&
                  payload.get_data_length() == sizeof value &&
                  payload.get_byte_enable_ptr() == nullptr;
  if (accepted && payload.is_write()) {
    std::memcpy(&value, payload.get_data_ptr(), sizeof value);
    accepted = write(offset, value);
  } else if (accepted && payload.is_read()) {
    accepted = read(offset, value);
    std::memcpy(payload.get_data_ptr(), &value, sizeof value);
  }
  payload.set_response_status(accepted ? tlm::TLM_OK_RESPONSE : tlm::TLM_GENERIC_ERROR_RESPONSE);
}

}  // namespace cascore
