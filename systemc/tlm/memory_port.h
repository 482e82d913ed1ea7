#pragma once

#include <vector>

#include "systemc/tlm/chip_block.h"
#include "systemc/tlm/pass_record.h"

namespace cascore::blocks {

/// The one way to the region. It turns a Transfer into bursts that stay within 4 KB, and takes each
/// through DMI where the memory has granted that. A burst that would leave the region is not
/// issued.
///
///     kTransfer  write  the Transfer that the next kData carries out
///     kData      both   its words
///     kTiming    read   the MemoryTiming
///     kFault     read   the Stop behind the latest error response
///
/// RTL twin: cascore_memory_port.
class MemoryPort final : public ChipBlock {
 public:
  tlm_utils::simple_initiator_socket<MemoryPort> memory{"memory"};

  MemoryPort(const sc_core::sc_module_name& name, const Chip& chip, const Listeners& listeners);

 private:
  void begin_run() override;
  void serve(const Request& request) override;
  void move(std::span<Word> words, bool writes);
  void move_burst(std::int64_t address, std::span<Word> words, bool writes);
  /// Returns the time that the memory took.
  sc_core::sc_time transport(std::uint64_t byte_address, std::span<Word> words, bool writes);
  void invalidate(sc_dt::uint64 first, sc_dt::uint64 last);
  [[noreturn]] void halt(Stop fault);

  const Listeners& listeners_;
  std::int64_t first_word_ = 0;
  std::int64_t region_words_ = 0;
  MemoryTiming timing_;
  Transfer transfer_;
  Stop fault_ = Stop::kNone;
  tlm::tlm_generic_payload payload_;
  tlm::tlm_dmi grant_;  ///< The latest.
};

/// Carries out a request to another block's kData as a transfer of the memory port.
inline void forward_to_memory(const Request& request, Link& port, const Transfer& transfer) {
  port.put(At::kTransfer, transfer);
  request.forward(port, At::kData);
}

inline void read_memory(Link& port, const Transfer& transfer, std::vector<Word>& words) {
  words.resize(transfer.words());
  port.put(At::kTransfer, transfer);
  port.read<Word>(At::kData, words);
}

inline void write_memory(Link& port, std::int64_t address, std::span<const Word> words) {
  port.put(At::kTransfer, Transfer{.address = address, .length = std::ssize(words)});
  port.write(At::kData, words);
}

}  // namespace cascore::blocks
