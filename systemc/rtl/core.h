#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "systemc/rtl/pin.h"

namespace cascore {

struct Chip;

/// The ports of cascore_top, apart from the IDs that it ignores. Those of 128 bits or more are as
/// wide as the chip makes them.
// clang-format off
#define CASCORE_PINS(PIN)                                                                        \
  PIN(8, clk_i) PIN(8, rst_ni) PIN(8, interrupt_o)                                               \
  PIN(8, reg_awvalid_i) PIN(8, reg_awready_o) PIN(8, reg_awaddr_i)                               \
  PIN(8, reg_wvalid_i) PIN(8, reg_wready_o) PIN(32, reg_wdata_i) PIN(8, reg_wstrb_i)             \
  PIN(8, reg_bvalid_o) PIN(8, reg_bready_i) PIN(8, reg_bresp_o)                                  \
  PIN(8, reg_arvalid_i) PIN(8, reg_arready_o) PIN(8, reg_araddr_i)                               \
  PIN(8, reg_rvalid_o) PIN(8, reg_rready_i) PIN(32, reg_rdata_o) PIN(8, reg_rresp_o)             \
  PIN(8, mem_awvalid_o) PIN(8, mem_awready_i) PIN(32, mem_awaddr_o) PIN(8, mem_awlen_o)          \
  PIN(8, mem_awsize_o) PIN(8, mem_awburst_o) PIN(8, mem_awprot_o)                                \
  PIN(8, mem_awid_o) PIN(8, mem_awcache_o) PIN(8, mem_awlock_o)                                  \
  PIN(8, mem_wvalid_o) PIN(8, mem_wready_i) PIN(128, mem_wdata_o) PIN(128, mem_wstrb_o)          \
  PIN(8, mem_wlast_o) PIN(8, mem_bvalid_i) PIN(8, mem_bready_o) PIN(8, mem_bresp_i)              \
  PIN(8, mem_arvalid_o) PIN(8, mem_arready_i) PIN(32, mem_araddr_o) PIN(8, mem_arlen_o)          \
  PIN(8, mem_arsize_o) PIN(8, mem_arburst_o) PIN(8, mem_arprot_o)                                \
  PIN(8, mem_arid_o) PIN(8, mem_arcache_o) PIN(8, mem_arlock_o)                                  \
  PIN(8, mem_rvalid_i) PIN(8, mem_rready_o) PIN(128, mem_rdata_i) PIN(8, mem_rresp_i)            \
  PIN(8, mem_rlast_i) PIN(8, observe_busy_o)                                                     \
  PIN(8, sample_tvalid_i) PIN(8, sample_tready_o) PIN(16, sample_tdata_i) PIN(8, sample_tlast_i) \
  PIN(8, answer_tvalid_o) PIN(8, answer_tready_i) PIN(16, answer_tdata_o) PIN(8, answer_tlast_o) \
  PIN(8, observe_pass_valid_o) PIN(8, observe_kind_o) PIN(16, observe_hidden_o)                  \
  PIN(16, observe_fan_in_o) PIN(8, observe_output_buffer_o) PIN(16, observe_winner_o)            \
  PIN(8, observe_sum_valid_o) PIN(8, observe_sum_is_error_o) PIN(64, observe_sum_o)              \
  PIN(8, observe_write_valid_o) PIN(16, observe_write_word_o) PIN(32, observe_write_address_o)  \
  PIN(8, observe_turn_o) PIN(64, observe_lanes_o) PIN(8, observe_words_o)                        \
  PIN(16, observe_neuron_o) PIN(16, observe_unit_o) PIN(16384, observe_masters_o)                \
  PIN(8, observe_compared_o) PIN(16, observe_output_o) PIN(16, observe_validation_output_o)
// clang-format on

struct Pins {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name that is declared.
#define CASCORE_DECLARE_PIN(bits, name) Pin<bits> name;
  CASCORE_PINS(CASCORE_DECLARE_PIN)
#undef CASCORE_DECLARE_PIN
};

/// The levels of all pins, for a core that no Verilated class stands behind.
struct PinLevels {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name that is declared.
#define CASCORE_STORE_PIN(bits, name) Level<bits> name{};
  CASCORE_PINS(CASCORE_STORE_PIN)
#undef CASCORE_STORE_PIN

  [[nodiscard]] Pins bind(int port_bits) {
#define CASCORE_BIND_PIN(bits, name) name,
    Pins pins{CASCORE_PINS(CASCORE_BIND_PIN)};
#undef CASCORE_BIND_PIN
    pins.mem_wdata_o.narrow_to(port_bits / 8);
    pins.mem_rdata_i.narrow_to(port_bits / 8);
    return pins;
  }
};

/// One Verilated cascore_top, whichever chip it was built as.
class Core {
 public:
  virtual ~Core() = default;

  [[nodiscard]] const Pins& pins() const { return pins_; }
  virtual void evaluate() = 0;

  /// Writes every signal to an FST file, at each call of trace(), until the core is destroyed or
  /// close_trace() is called. Time is in nanoseconds.
  virtual void open_trace(const std::string& path) = 0;
  virtual void trace(std::uint64_t time) = 0;
  virtual void close_trace() = 0;

  /// Flips a bit in one of the RAMs that systemc/rtl/core.vlt opens up. `scope` is below the top.
  virtual void flip_bit(const std::string& scope, const char* ram, int index, int bit) = 0;

 protected:
  explicit Core(const Pins& pins) : pins_(pins) {}

 private:
  Pins pins_;
};

/// Builds the core of any chip. Its flip-flops and RAMs power up with values drawn from
/// `power_up_seed`, which must not be zero.
std::unique_ptr<Core> make_core(const Chip& chip, int power_up_seed);

}  // namespace cascore
