#include "systemc/tlm/stream_port.h"

#include <algorithm>

namespace cascore::blocks {

void StreamPort::serve(const Request& request) {
  if (request.address() == At::kPacket) return request.give(receive());
  if (request.address() != At::kAnswer) return ChipBlock::serve(request);
  const std::span<const Word> outputs = request.data<Word>();
  answer_.assign(outputs.begin(), outputs.end());
  if (answers.size() > 0) answers->put(answer_);
}

Header StreamPort::receive() {
  Packet packet = samples.size() > 0 ? samples->get() : Packet{kEndFlag};
  const Word header = packet.empty() ? Word{0} : packet.front();
  const bool ends = (header & kEndFlag) != 0;
  const bool saves = (header & kSaveFlag) != 0 && parameters().whole_net;
  if (std::ssize(packet) != (ends || saves ? 1 : given_words())) {
    return {.ended = true, .is_bad = true};
  }
  if (ends) return {.ended = true};
  if (saves) return {.save = rescaling_in(header)};

  // The header makes room for the bias, after the targets.
  const Format& value = formats().value;
  packet.front() = static_cast<Word>(value.code(1));
  std::rotate(packet.begin(), packet.begin() + 1, packet.begin() + 1 + shape().outputs);
  const auto lowest = static_cast<Word>(value.code(value.lowest()));
  const auto highest = static_cast<Word>(value.code(value.highest()));
  for (Word& word : packet) word = std::clamp(word, lowest, highest);
  row_buffer.write<Word>(At::kRow, packet);
  return {.learns = (header & kLearnFlag) != 0};
}

}  // namespace cascore::blocks
