#include "systemc/rtl/axi_memory.h"

namespace cascore {
namespace {

constexpr std::uint8_t kOkay = 0;
constexpr std::uint8_t kDecodeError = 3;

bool handshake(std::uint8_t valid, std::uint8_t ready) { return valid != 0 && ready != 0; }

}  // namespace

AxiMemory::AxiMemory(std::span<Word> words, int latency, std::uint32_t stall_seed)
    : words_(words), latency_(latency), stalls_(stall_seed) {}

void AxiMemory::drive(const Pins& pins) {
  // A queue this deep never runs dry, and keeps the core from running ahead without bound.
  pins.mem_arready_i = static_cast<std::uint8_t>(reads_.size() < latency_ + 2 && !stalls_.now());
  pins.mem_awready_i = static_cast<std::uint8_t>(!stalls_.now());
  pins.mem_wready_i = static_cast<std::uint8_t>(!stalls_.now());

  if (!read_offered_ && !reads_.empty() && reads_.front().due <= cycle_ && !stalls_.now()) {
    const std::uint64_t word = reads_.front().word;
    pins.mem_rdata_i = word < words_.size() ? words_[word] : 0;
    pins.mem_rresp_i = word < words_.size() ? kOkay : kDecodeError;
    pins.mem_rlast_i = static_cast<std::uint8_t>(reads_.front().beats == 1);
    read_offered_ = true;
  }
  pins.mem_rvalid_i = static_cast<std::uint8_t>(read_offered_);

  if (!answer_offered_ && !answers_.empty() && answers_.front().due <= cycle_ && !stalls_.now()) {
    pins.mem_bresp_i = answers_.front().failed ? kDecodeError : kOkay;
    answer_offered_ = true;
  }
  pins.mem_bvalid_i = static_cast<std::uint8_t>(answer_offered_);
}

void AxiMemory::sample(const Pins& pins) {
  if (handshake(pins.mem_rvalid_i, pins.mem_rready_o)) {
    read_offered_ = false;
    ++reads_.front().word;
    if (--reads_.front().beats == 0) reads_.pop_front();
  }
  if (handshake(pins.mem_arvalid_o, pins.mem_arready_i)) {
    reads_.push_back({pins.mem_araddr_o / sizeof(Word), pins.mem_arlen_o + 1, cycle_ + latency_});
  }
  if (handshake(pins.mem_bvalid_i, pins.mem_bready_o)) {
    answer_offered_ = false;
    answers_.pop_front();
  }
  if (handshake(pins.mem_awvalid_o, pins.mem_awready_i)) {
    writes_.push_back({pins.mem_awaddr_o / sizeof(Word), pins.mem_awlen_o + 1});
  }
  if (handshake(pins.mem_wvalid_o, pins.mem_wready_i)) {
    beats_.push_back({static_cast<Word>(pins.mem_wdata_o), pins.mem_wstrb_o != 0});
  }
  pair_writes();
  ++cycle_;
}

/// Write data may arrive before its address.
void AxiMemory::pair_writes() {
  for (; !beats_.empty() && !writes_.empty(); beats_.pop_front()) {
    Burst& burst = writes_.front();
    if (burst.word >= words_.size()) {
      write_failed_ = true;
    } else if (beats_.front().strobed) {
      words_[burst.word] = beats_.front().data;
    }
    ++burst.word;
    if (--burst.beats == 0) {
      answers_.push_back({cycle_ + latency_, write_failed_});
      write_failed_ = false;
      writes_.pop_front();
    }
  }
}

}  // namespace cascore
