#include "systemc/rtl/axi_memory.h"

#include <utility>

namespace cascore {
namespace {

constexpr std::uint8_t kOkay = 0;
constexpr std::uint8_t kSlaveError = 2;
constexpr std::uint8_t kDecodeError = 3;

int words_in_beat(const Pins& pins) {
  return pins.mem_rdata_i.bytes() / static_cast<int>(sizeof(Word));
}

BeatData repeated(std::uint32_t pair) { return ~BeatData{0} / 0xffffffffU * pair; }

}  // namespace

AxiMemory::AxiMemory(std::uint32_t stall_seed)
    : read_address_(stall_seed, Stalls::Channel::kReadAddress),
      read_data_(stall_seed, Stalls::Channel::kReadData),
      write_address_(stall_seed, Stalls::Channel::kWriteAddress),
      write_data_(stall_seed, Stalls::Channel::kWriteData),
      write_response_(stall_seed, Stalls::Channel::kWriteResponse) {}

void AxiMemory::attach(std::span<Word> words, std::int64_t first_page, int latency,
                       int open_bursts) {
  words_ = words;
  first_word_ = first_page * kPageWords;
  latency_ = latency;
  open_bursts_ = open_bursts;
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
  const bool has_room = now_.reads.size() + now_.writes.size() + now_.answers.size() < open_bursts_;
  const bool takes_reads = has_room && now_.reads.size() < queue_depth_;
  const bool takes_data = has_room || !now_.writes.empty();
  pins.mem_arready_i = takes_reads ? read_address_.ready(now_.read_address_waits) : 0;
  pins.mem_awready_i = has_room ? write_address_.ready(now_.write_address_waits) : 0;
  pins.mem_wready_i = takes_data ? write_data_.ready(now_.write_data_waits) : 0;
  if (!now_.read_offered) offer_read_data(pins);
  if (!now_.answer_offered) offer_write_response(pins);
}

void AxiMemory::offer_read_data(const Pins& pins) {
  now_.read_offered = !now_.reads.empty() && now_.reads.front().due <= cycle_ && !read_data_.now();
  pins.mem_rvalid_i = static_cast<std::uint8_t>(now_.read_offered);
  if (now_.read_offered) {
    const std::uint64_t word = now_.reads.front().word;
    const int beat_words = words_in_beat(pins);
    const bool held = holds(word, beat_words);
    BeatData data = 0;
    for (int place = beat_words - 1; held && place >= 0; --place) {
      data = data << Chip::word_bits() | static_cast<std::uint16_t>(words_[word + place]);
    }
    pins.mem_rdata_i.set(data);
    pins.mem_rresp_i = held ? kOkay : kDecodeError;
    pins.mem_rlast_i = static_cast<std::uint8_t>(now_.reads.front().beats == 1);
    if (cancel_failure()) {
      pins.mem_rdata_i.set(repeated(static_cast<std::uint16_t>(garbage_) * 0x10001U));
      pins.mem_rresp_i = kSlaveError;
    }
  } else if (read_data_.enabled()) {
    const std::uint32_t noise = read_data_.noise();
    pins.mem_rdata_i.set(repeated(noise) >> 16);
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
    now_.reads.front().word += words_in_beat(pins);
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
    now_.beats.push_back({pins.mem_wdata_o.get(), static_cast<unsigned>(pins.mem_wstrb_o.get())});
  }
  pair_writes(words_in_beat(pins));
  ++cycle_;
}

/// Write data may arrive before its address.
void AxiMemory::pair_writes(int beat_words) {
  for (; !now_.beats.empty() && !now_.writes.empty(); now_.beats.pop_front()) {
    Burst& burst = now_.writes.front();
    const auto [data, strobes] = now_.beats.front();
    const bool held = holds(burst.word, beat_words);
    now_.write_failed |= !held;
    for (int place = 0; held && place < beat_words; ++place) {
      if ((strobes >> (place * sizeof(Word)) & 1U) == 0) continue;
      words_[burst.word + place] = static_cast<Word>(data >> (place * Chip::word_bits()));
    }
    burst.word += beat_words;
    if (--burst.beats == 0) {
      now_.answers.push_back({cycle_ + latency_, std::exchange(now_.write_failed, false)});
      now_.writes.pop_front();
    }
  }
}

}  // namespace cascore
