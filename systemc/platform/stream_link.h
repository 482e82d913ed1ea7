#pragma once

#include <exception>
#include <systemc>
#include <tlm>
#include <vector>

#include "sw/chip/packets.h"

namespace cascore {

/// The far end of the chip's two streams. Without a SampleStream, or once that has thrown, it ends
/// the stream. While a stream waits for an answer, get() gives an empty packet: ask again later.
class StreamLink final : public sc_core::sc_module,
                         public tlm::tlm_blocking_get_if<Packet>,
                         public tlm::tlm_blocking_put_if<Packet> {
 public:
  StreamLink(const sc_core::sc_module_name& name, SampleStream* stream, const Format& format)
      : sc_module(name), stream_(stream), format_(format) {}

  using tlm::tlm_blocking_get_if<Packet>::get;
  Packet get(tlm::tlm_tag<Packet>* /*tag*/) override {
    if (owed_ > 0 && stream_->waits_for_answers()) return {};
    bool has_sample = false;
    guarded([&] { has_sample = stream_->next(sample_); });
    if (has_sample && !sample_.save) ++owed_;
    return has_sample ? sample_packet(sample_, format_) : Packet{kEndFlag};
  }

  void put(const Packet& packet) override {
    --owed_;
    read_values(packet, format_, outputs_);
    guarded([&] { stream_->answer(outputs_); });
  }

  /// Throws what the SampleStream threw, if it did.
  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  template <typename Call>
  void guarded(Call call) {
    try {
      if (stream_ != nullptr && !failure_) call();
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  SampleStream* stream_;
  Format format_;
  int owed_ = 0;
  Sample sample_;
  std::vector<float> outputs_;
  std::exception_ptr failure_;
};

}  // namespace cascore
