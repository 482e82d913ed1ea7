#include "sw/chip/packets.h"

namespace cascore {
namespace {

constexpr unsigned kRescalesFlag = 8;
constexpr unsigned kDoublesFlag = 16;
constexpr unsigned kOfOutputFlag = 32;
constexpr unsigned kIndexShift = 6;

Word save_header(const Rescaling& rescaling) {
  return static_cast<Word>(kSaveFlag | (rescaling.change != 0 ? kRescalesFlag : 0) |
                           (rescaling.change > 0 ? kDoublesFlag : 0) |
                           (rescaling.of_output ? kOfOutputFlag : 0) |
                           rescaling.index << kIndexShift);
}

void append(Packet& packet, std::span<const float> values, const Format& format) {
  for (const float value : values) {
    packet.push_back(static_cast<Word>(format.code(format.nearest(value))));
  }
}

}  // namespace

Packet sample_packet(const Sample& sample, const Format& format) {
  if (sample.save) return {save_header(*sample.save)};
  Packet packet;
  packet.reserve(1 + sample.targets.size() + sample.inputs.size());
  packet.push_back(sample.learns ? kLearnFlag : 0);
  append(packet, sample.targets, format);
  append(packet, sample.inputs, format);
  return packet;
}

Rescaling rescaling_in(Word header) {
  const auto bits = static_cast<std::uint16_t>(header);
  const int direction = (bits & kDoublesFlag) != 0 ? 1 : -1;
  return {(bits & kRescalesFlag) != 0 ? direction : 0, (bits & kOfOutputFlag) != 0,
          bits >> kIndexShift};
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
