#include "systemc/rtl/axi_memory.h"

#include <utility>

namespace cascore {
namespace {

constexpr std::uint8_t kOkay = 0;
constexpr std::uint8_t kSlaveError = 2;
constexpr std::uint8_t kDecodeError = 3;

}  // namespace

AxiMemory::AxiMemory(std::uint32_t stall_seed)
    : read_address_(stall_seed, Stalls::Channel::kReadAddress),
      read_data_(stall_seed, Stalls::Channel::kReadData),
      write_address_(stall_seed, Stalls::Channel::kWriteAddress),
      write_data_(stall_seed, Stalls::Channel::kWriteData),
      write_response_(stall_seed, Stalls::Channel::kWriteResponse) {}

void AxiMemory::attach(std::span<Word> words, std::int64_t first_page, int latency) {
  words_ = words;
  first_word_ = first_page * kPageWords;
  latency_ = latency;
  // A queue this deep never runs dry, and keeps the core from running ahead without bound.
  queue_depth_ = latency_ + 2;
}

void AxiMemory::reset() { now_ = {}; }

void AxiMemory::fail_next_answer(Word garbage) {
  fails_ = true;
  garbage_ = garbage;
}

bool AxiMemory::cancel_failure() { return std::exchange(fails_, false); }

void AxiMemory::drive(const Pins& pins) {
  const bool has_room = now_.reads.size() < queue_depth_;
  pins.mem_arready_i = has_room ? read_address_.ready(now_.read_address_waits) : 0;
  pins.mem_awready_i = write_address_.ready(now_.write_address_waits);
  pins.mem_wready_i = write_data_.ready(now_.write_data_waits);
  if (!now_.read_offered) offer_read_data(pins);
  if (!now_.answer_offered) offer_write_response(pins);
}

void AxiMemory::offer_read_data(const Pins& pins) {
  now_.read_offered = !now_.reads.empty() && now_.reads.front().due <= cycle_ && !read_data_.now();
  pins.mem_rvalid_i = static_cast<std::uint8_t>(now_.read_offered);
  if (now_.read_offered) {
    const std::uint64_t word = now_.reads.front().word;
    pins.mem_rdata_i = word < words_.size() ? words_[word] : 0;
    pins.mem_rresp_i = word < words_.size() ? kOkay : kDecodeError;
    pins.mem_rlast_i = static_cast<std::uint8_t>(now_.reads.front().beats == 1);
    if (cancel_failure()) {
      pins.mem_rdata_i = garbage_;
      pins.mem_rresp_i = kSlaveError;
    }
  } else if (read_data_.enabled()) {
    const std::uint32_t noise = read_data_.noise();
    pins.mem_rdata_i = noise >> 16;
    pins.mem_rresp_i = noise & 3U;
    pins.mem_rlast_i = noise >> 2 & 1U;
  }
}

void AxiMemory::offer_write_response(const Pins& pins) {
  now_.answer_offered =
      !now_.answers.empty() && now_.answers.front().due <= cycle_ && !write_response_.now();
  pins.mem_bvalid_i = static_cast<std::uint8_t>(now_.answer_offered);
  if (now_.answer_offered) {
    pins.mem_bresp_i = now_.answers.front().failed ? kDecodeError : kOkay;
    if (cancel_failure()) pins.mem_bresp_i = kSlaveError;
  } else if (write_response_.enabled()) {
    pins.mem_bresp_i = write_response_.noise() & 3U;
  }
}

void AxiMemory::sample(const Pins& pins) {
  now_.read_address_waits = pins.mem_arvalid_o > pins.mem_arready_i;
  now_.write_address_waits = pins.mem_awvalid_o > pins.mem_awready_i;
  now_.write_data_waits = pins.mem_wvalid_o > pins.mem_wready_i;
  if (handshake(pins.mem_rvalid_i, pins.mem_rready_o)) {
    now_.read_offered = false;
    ++now_.reads.front().word;
    if (--now_.reads.front().beats == 0) now_.reads.pop_front();
  }
  if (handshake(pins.mem_arvalid_o, pins.mem_arready_i)) {
    now_.reads.push_back(
        {pins.mem_araddr_o / sizeof(Word) - first_word_, pins.mem_arlen_o + 1, cycle_ + latency_});
  }
  if (handshake(pins.mem_bvalid_i, pins.mem_bready_o)) {
    now_.answer_offered = false;
    now_.answers.pop_front();
  }
  if (handshake(pins.mem_awvalid_o, pins.mem_awready_i)) {
    now_.writes.push_back({pins.mem_awaddr_o / sizeof(Word) - first_word_, pins.mem_awlen_o + 1});
  }
  if (handshake(pins.mem_wvalid_o, pins.mem_wready_i)) {
    now_.beats.push_back({static_cast<Word>(pins.mem_wdata_o), pins.mem_wstrb_o != 0});
  }
  pair_writes();
  ++cycle_;
}

/// Write data may arrive before its address.
void AxiMemory::pair_writes() {
  for (; !now_.beats.empty() && !now_.writes.empty(); now_.beats.pop_front()) {
    Burst& burst = now_.writes.front();
    if (burst.word >= words_.size()) {
      now_.write_failed = true;
    } else if (now_.beats.front().strobed) {
      words_[burst.word] = now_.beats.front().data;
    }
    ++burst.word;
    if (--burst.beats == 0) {
      now_.answers.push_back({cycle_ + latency_, std::exchange(now_.write_failed, false)});
      now_.writes.pop_front();
    }
  }
}

}  // namespace cascore
