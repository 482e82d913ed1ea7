#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "systemc/rtl/axi_memory.h"
#include "tb/stimulus/dice.h"

namespace cascore {

/// One Verilated port_alone in front of the documented memory, which holds a region of noise.
template <typename Port>
class PortBench {
 public:
  static constexpr int kPages = 64;
  static constexpr int kWords = kPages * kPageWords;
  static constexpr int kBits = 8 * sizeof(std::declval<Port>().mem_wdata_o);

  struct Burst {
    std::int64_t byte = 0;
    int beats = 0;
    bool operator==(const Burst&) const = default;
  };

  explicit PortBench(const MemoryTiming& timing, std::uint32_t stall_seed = 0)
      : words(kWords), memory_(stall_seed) {
    Dice dice(stall_seed);
    std::ranges::generate(words, [&] { return static_cast<Word>(dice.word()); });
    memory_.attach(words, timing.region_page, timing.latency, timing.open_bursts);
    port.page_i = timing.region_page;
    port.pages_i = kPages;
    port.rst_ni = 0;
    tick();
    port.rst_ni = 1;
  }

  /// Takes the cycle that starts the transfer.
  void start(const Transfer& transfer, bool writes) {
    port.address_i = transfer.address;
    port.stride_i = transfer.stride;
    port.length_i = transfer.length;
    port.count_i = transfer.count;
    (writes ? port.start_write_i : port.start_read_i) = 1;
    tick();
    port.start_write_i = port.start_read_i = 0;
  }

  /// Takes words until there are so many, resting for `rest(word)` cycles before each.
  void read(std::int64_t count, const WordPace& rest = {}) {
    move(read_words, count, rest, port.read_ready_i);
  }
  /// Offers the words 1, 2 and so on in the same way.
  void write(std::int64_t count, const WordPace& rest = {}) {
    move(written_addresses, count, rest, port.write_valid_i);
  }
  void await_idle() {
    while (port.idle_o == 0) tick();
  }

  void tick() {
    if (++cycle > kPatience) throw std::runtime_error("the port hangs");
    memory_.drive(pins_);
    port.mem_arready_i = pins_.mem_arready_i;
    port.mem_awready_i = pins_.mem_awready_i;
    port.mem_wready_i = pins_.mem_wready_i;
    port.mem_rvalid_i = pins_.mem_rvalid_i;
    port.mem_rlast_i = pins_.mem_rlast_i;
    port.mem_bvalid_i = pins_.mem_bvalid_i;
    port.mem_read_error_i = pins_.mem_rresp_i >> 1;
    port.mem_write_error_i = pins_.mem_bresp_i >> 1;
    PortPin(port.mem_rdata_i).set(pins_.mem_rdata_i.get());
    port.write_word_i = written_addresses.size() + 1;
    port.clk_i = 0;
    port.eval();
    if (port.rst_ni != 0) sample();
    port.clk_i = 1;
    port.eval();
  }

  Port port;
  std::vector<Word> words;
  std::vector<Word> read_words;
  std::vector<std::int64_t> written_addresses;
  std::vector<Burst> bursts;
  std::int64_t cycle = 0;

 private:
  static constexpr int kPatience = 1'000'000;

  template <typename Moved>
  void move(const Moved& moved, std::int64_t count, const WordPace& rest, std::uint8_t& wants) {
    for (auto word = std::ssize(moved); word < count; ++word) {
      for (std::int64_t left = rest ? rest(word) : 0; left > 0; --left) tick();
      wants = 1;
      while (std::ssize(moved) == word) tick();
      wants = 0;
    }
  }

  void sample() {
    pins_.mem_arvalid_o = port.mem_arvalid_o;
    pins_.mem_awvalid_o = port.mem_awvalid_o;
    pins_.mem_araddr_o = pins_.mem_awaddr_o = port.mem_address_o;
    pins_.mem_arlen_o = pins_.mem_awlen_o = port.mem_length_o;
    pins_.mem_rready_o = port.mem_rready_o;
    pins_.mem_wvalid_o = port.mem_wvalid_o;
    pins_.mem_wdata_o.set(PortPin(port.mem_wdata_o).get());
    pins_.mem_wstrb_o.set(port.mem_wstrb_o);
    pins_.mem_bready_o = 1;
    memory_.sample(pins_);

    if (handshake(port.mem_arvalid_o, port.mem_arready_i) ||
        handshake(port.mem_awvalid_o, port.mem_awready_i)) {
      bursts.push_back({port.mem_address_o, port.mem_length_o + 1});
    }
    if (handshake(port.read_valid_o, port.read_ready_i)) {
      read_words.push_back(static_cast<Word>(port.read_word_o));
    }
    if (port.write_ready_o != 0) written_addresses.push_back(port.write_address_o);
  }

  PinLevels levels_;
  Pins pins_ = levels_.bind(kBits);
  AxiMemory memory_;
};

}  // namespace cascore
