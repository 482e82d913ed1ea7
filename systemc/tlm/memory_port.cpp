#include "systemc/tlm/memory_port.h"

#include <algorithm>
#include <array>

#include "systemc/platform/chip_module.h"
#include "systemc/platform/direct_memory.h"

namespace cascore::blocks {
namespace {

constexpr std::int64_t kBoundaryWords = 4096 / sizeof(Word);

/// Most bursts of the pool are one entry, for which a call of memmove() is slow.
void copy(const Word* from, std::size_t words, Word* to) {
  if (words == Layout::kEntryWords) return write_entry(to, read_entry(from));
  std::copy_n(from, words, to);
}

}  // namespace

MemoryPort::MemoryPort(const sc_core::sc_module_name& name, const Chip& chip,
                       const Listeners& listeners)
    : ChipBlock(name, chip), listeners_(listeners) {
  memory.register_invalidate_direct_mem_ptr(this, &MemoryPort::invalidate);
}

void MemoryPort::begin_run() {
  fault_ = Stop::kNone;
  first_word_ = program().region_page * kPageWords;
  region_words_ =
      std::min(program().region_pages * kPageWords, addressable_words(chip()) - first_word_);
  if (region_words_ <= 0) halt(Stop::kOutOfRegion);

  const std::uint64_t first_byte = first_word_ * sizeof(Word);
  const int open_bursts = request_dmi(*memory[0], first_byte, true, grant_);
  std::array<Word, 1> word{};
  const std::int64_t latency = grant_.is_read_allowed()
                                   ? to_cycles(grant_.get_read_latency())
                                   : to_cycles(transport(first_byte, word, false)) - 1;
  timing_ = {std::max(static_cast<int>(latency), 1), open_bursts, chip().port_bits,
             program().region_page};
}

void MemoryPort::serve(const Request& request) {
  switch (request.address()) {
    case At::kTransfer:
      transfer_ = request.take<Transfer>();
      break;
    case At::kData:
      return move(request.data<Word>(), request.writes());
    case At::kTiming:
      return request.give(timing_);
    case At::kFault:
      return request.give(fault_);
    default:
      ChipBlock::serve(request);
  }
}

void MemoryPort::move(std::span<Word> words, bool writes) {
  sc_assert(std::ssize(words) == transfer_.words());
  for (std::int64_t span = 0; span < transfer_.count; ++span) {
    std::int64_t address = first_word_ + transfer_.address + span * transfer_.stride;
    for (std::int64_t left = transfer_.length; left > 0;) {
      const std::int64_t length = std::min(left, kBoundaryWords - address % kBoundaryWords);
      move_burst(address, words.first(length), writes);
      words = words.subspan(length);
      address += length;
      left -= length;
    }
  }
  if (listeners_.on_transfer) listeners_.on_transfer(transfer_, writes);
}

inline void MemoryPort::move_burst(std::int64_t address, std::span<Word> words, bool writes) {
  if (address < first_word_ || address + std::ssize(words) > first_word_ + region_words_) {
    halt(Stop::kOutOfRegion);
  }
  const std::uint64_t first = address * sizeof(Word);
  if ((writes ? grant_.is_write_allowed() : grant_.is_read_allowed()) &&
      first >= grant_.get_start_address() &&
      first + words.size_bytes() - 1 <= grant_.get_end_address()) {
    unsigned char* place = grant_.get_dmi_ptr() + (first - grant_.get_start_address());
    auto* held = reinterpret_cast<Word*>(place);
    writes ? copy(words.data(), words.size(), held) : copy(held, words.size(), words.data());
    return;
  }
  transport(first, words, writes);
  if (payload_.is_dmi_allowed()) request_dmi(*memory[0], first, writes, grant_);
}

sc_core::sc_time MemoryPort::transport(std::uint64_t byte_address, std::span<Word> words,
                                       bool writes) {
  payload_.set_command(writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  payload_.set_address(byte_address);
  payload_.set_data_ptr(reinterpret_cast<unsigned char*>(words.data()));
  payload_.set_data_length(words.size_bytes());
  payload_.set_streaming_width(words.size_bytes());
  payload_.set_dmi_allowed(false);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  const auto begun = sc_core::sc_time_stamp().value();
  sc_core::sc_time delay;
  memory->b_transport(payload_, delay);
  if (!payload_.is_response_ok()) halt(Stop::kBusError);
  return sc_core::sc_time_stamp() + delay - sc_core::sc_time::from_value(begun);
}

void MemoryPort::invalidate(sc_dt::uint64 first, sc_dt::uint64 last) {
  if (first <= grant_.get_end_address() && last >= grant_.get_start_address()) grant_.init();
}

void MemoryPort::halt(Stop fault) {
  fault_ = fault;
  throw Halt();
}

}  // namespace cascore::blocks
