#include "sw/chip/packets.h"

namespace cascore {
namespace {

void append(Packet& packet, std::span<const float> values, const Format& format) {
  for (const float value : values) {
    packet.push_back(static_cast<Word>(format.code(format.nearest(value))));
  }
}

}  // namespace

Packet sample_packet(const Sample& sample, const Format& format) {
  Packet packet;
  packet.reserve(1 + sample.targets.size() + sample.inputs.size());
  packet.push_back(sample.learns ? kLearnFlag : 0);
  append(packet, sample.targets, format);
  append(packet, sample.inputs, format);
  return packet;
}

Packet answer_packet(std::span<const float> outputs, const Format& format) {
  Packet packet;
  packet.reserve(outputs.size());
  append(packet, outputs, format);
  return packet;
}

void read_values(std::span<const Word> words, const Format& format, std::vector<float>& values) {
  values.clear();
  for (const Word word : words) values.push_back(static_cast<float>(word * format.lsb()));
}

}  // namespace cascore
