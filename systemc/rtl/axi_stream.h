#pragma once

#include <cstdint>

#include "systemc/platform/chip_module.h"
#include "systemc/rtl/core.h"
#include "systemc/rtl/stalls.h"

namespace cascore {

/// Carries packets between a chip's stream ports and the core's AXI4-Stream pins.
class AxiStream {
 public:
  AxiStream(ChipModule& chip, std::uint32_t stall_seed) : chip_(chip), stalls_(stall_seed) {}

  /// Sets the core's inputs for a cycle. A packet is fetched only when the core wants one, so that
  /// a live source is not asked ahead of time.
  void drive(const Pins& pins) {
    pins.answer_tready_i = static_cast<std::uint8_t>(!stalls_.now());
    if (offered_) return;
    if (next_ == sample_.size() && pins.sample_tready_o != 0) {
      sample_ = chip_.samples.size() > 0 ? chip_.samples->get() : Packet{kEndFlag};
      next_ = 0;
    }
    offered_ = next_ < sample_.size() && !stalls_.now();
    pins.sample_tvalid_i = static_cast<std::uint8_t>(offered_);
    if (!offered_) return;
    pins.sample_tdata_i = sample_[next_];
    pins.sample_tlast_i = static_cast<std::uint8_t>(next_ + 1 == sample_.size());
  }

  /// Completes the cycle's handshakes, once the core's outputs have settled.
  void sample(const Pins& pins) {
    if (offered_ && pins.sample_tready_o != 0) {
      offered_ = false;
      ++next_;
    }
    if (pins.answer_tvalid_o == 0 || pins.answer_tready_i == 0) return;
    answer_.push_back(static_cast<Word>(pins.answer_tdata_o));
    if (pins.answer_tlast_o == 0) return;
    if (chip_.answers.size() > 0) chip_.answers->put(answer_);
    answer_.clear();
  }

 private:
  ChipModule& chip_;
  Stalls stalls_;
  Packet sample_;
  std::size_t next_ = 0;
  bool offered_ = false;
  Packet answer_;
};

}  // namespace cascore
