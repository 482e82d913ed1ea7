#include "sw/learn/whole_net/stream.h"

#include <utility>

namespace cascore {

bool RangedStream::next(Sample& sample) {
  sample.save = ranges_.relieve();
  if (sample.save) return true;
  if (source_.is_about_to_read() && !std::exchange(is_saved_, true)) {
    sample.save.emplace();
    return true;
  }
  is_saved_ = false;
  if (!source_.next(sample_)) return false;
  sample = ranges_.scale(sample_);
  return true;
}

void RangedStream::answer(std::span<const float> outputs) {
  outputs_.assign(outputs.begin(), outputs.end());
  ranges_.unscale(outputs_);
  if (sample_.learns) ranges_.follow(sample_, outputs);
  source_.answer(outputs_);
}

bool RangedStream::waits_for_answers() const {
  return !state_.ranges.empty() || source_.waits_for_answers();
}

void RangedStream::attach(const NetReader& read_net) {
  source_.attach([this, read_net] { return completed(read_net()); });
}

Network RangedStream::completed(Network network) const {
  StreamState& state = network.streamed.value();
  state.step = state_.step;
  state.decay = state_.decay;
  state.ranges = state_.ranges;
  return network;
}

}  // namespace cascore
