#include "sw/learn/whole_net/stream.h"

#include <cmath>

#include "sw/learn/whole_net/array.h"
#include "sw/learn/whole_net/column_ranges.h"

namespace cascore {
namespace {

/// The pace is reviewed, and decay acts, once in so many samples. One sample's share of the decay
/// would be lost in rounding.
constexpr int kPeriod = 128;
/// After a sudden change errors are large, and should go quickly.
constexpr int kHeadroom = 2;

}  // namespace

Network stream_whole_net(const Network& network, bool hinge, const Streaming& streaming,
                         SampleStream& stream) {
  const Shape shape{network.inputs, static_cast<int>(network.outputs.cols()), 1, 0};
  const std::unique_ptr<Array> array = Array::make(network.formats, shape, hinge);
  array->load(to_layers(network));
  StreamState state = network.streamed.value_or(StreamState());
  const int shift = Streaming::kLargestStepShift + streaming.shift;
  state.step = std::ldexp(1, -shift);
  state.decay = std::ldexp(streaming.decay, streaming.shift);
  ColumnRanges ranges(state.ranges);

  const auto read_net = [&] { return to_network(array->layers(), network.formats, state); };
  stream.attach(read_net);

  const Decay decay{.part = std::min(state.step * state.decay * kPeriod, 0.5)};
  std::vector<float> outputs(shape.outputs);
  std::vector<float> errors(shape.outputs);
  for (Sample sample; stream.next(sample);) {
    const Sample& scaled = ranges.scale(sample);
    array->hold(0, scaled.inputs, scaled.targets);
    scaled.learns ? array->learn(0, {shift, state.pace.guard, 0, kHeadroom}) : array->score(0);
    array->read_answer(outputs, errors);
    ranges.unscale(outputs);
    stream.answer(outputs);
    if (!sample.learns) continue;

    state.pace.hear(errors);
    if (++state.samples % kPeriod == 0) {
      state.pace.review();
      array->decay(decay, decay);
    }
    if (ranges.are_strained(sample, errors)) {
      Layers layers = array->layers();
      ranges.relieve(layers);
      array->load(layers);
    }
  }
  return read_net();
}

}  // namespace cascore
