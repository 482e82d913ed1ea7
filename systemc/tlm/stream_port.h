#pragma once

#include <systemc>

#include "sw/chip/packets.h"
#include "systemc/platform/chip_module.h"

namespace cascore::blocks {

/// Turns packets into samples for the training network, and its outputs into packets.
/// RTL twin: cascore_stream_port.
class StreamPort final : public sc_core::sc_module, public SampleStream {
 public:
  ChipModule::SamplePort samples{"samples"};
  ChipModule::AnswerPort answers{"answers"};

  StreamPort(const sc_core::sc_module_name& name, const Chip& chip)
      : sc_module(name), format_(formats_of(chip).value) {}

  void begin_run(const Shape& shape) {
    shape_ = shape;
    bad_packet_ = false;
  }
  [[nodiscard]] bool bad_packet() const { return bad_packet_; }

  bool next(Sample& sample) override {
    const Packet packet = samples.size() > 0 ? samples->get() : Packet{kEndFlag};
    const bool ends = !packet.empty() && (packet.front() & kEndFlag) != 0;
    bad_packet_ = std::ssize(packet) != (ends ? 1 : 1 + shape_.outputs + shape_.inputs);
    if (ends || bad_packet_) return false;
    sample.learns = (packet.front() & kLearnFlag) != 0;
    read_values(std::span(packet).subspan(1, shape_.outputs), format_, sample.targets);
    read_values(std::span(packet).last(shape_.inputs), format_, sample.inputs);
    return true;
  }

  void answer(std::span<const float> outputs) override {
    if (answers.size() > 0) answers->put(answer_packet(outputs, format_));
  }

 private:
  Format format_;
  Shape shape_;
  bool bad_packet_ = false;
};

}  // namespace cascore::blocks
