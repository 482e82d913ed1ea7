#include "systemc/tlm/shared_weights.h"

#include <algorithm>
#include <limits>

#include "sw/chip/source_image.h"
#include "systemc/tlm/memory_port.h"

namespace cascore::blocks {
namespace {

/// A window of this size at the very start of a table.
Window at_start(const Window& window) {
  return {-Chip::log_rows(), 0, window.rows, window.columns};
}

Window log_of(int column) { return {-Chip::log_rows(), column, Chip::log_rows(), 1}; }

}  // namespace

Outline Outline::of(Function function, std::span<const int> ends) {
  Outline outline{function, static_cast<int>(ends.size())};
  std::ranges::copy(ends, outline.ends.begin());
  return outline;
}

Layers Outline::net(const Shape& shape) const {
  return empty_net(shape, std::span(ends).first(layers), function);
}

void SharedWeights::begin_run() {
  invalidate_ram();
  array_ = Array::make(formats(), {shape().inputs, shape().outputs}, parameters().hinge);
}

void SharedWeights::serve(const Request& request) {
  const Layout& layout = program().layout;
  switch (request.address()) {
    case At::kWindow:
      window_ = request.take<Window>();
      break;
    case At::kData:
      return forward_to_memory(request, memory_port,
                               {layout.entry(window_.row, window_.column), layout.table_stride,
                                Layout::kEntryWords * window_.columns, window_.rows});
    case At::kSources:
      return forward_to_memory(
          request, memory_port,
          {.address = layout.sources_base, .length = std::ssize(request.data<Word>())});
    case At::kOutline:
      if (!request.writes()) return request.give(outline_);
      outline_ = request.take<Outline>();
      break;
    case At::kNet:
      if (request.writes()) return take_net(request.data<Word>().data());
      return request.give_all<Word>(net_to_words(array_->layers(), formats()));
    case At::kNetPass:
      return carry_out(request.take<NetMove>());
    default:
      ChipBlock::serve(request);
  }
}

void SharedWeights::carry_out(const NetMove& move) {
  if (move.pass.kind == PassKind::kDecay) return array_->decay(move.pass.decay);
  if (move.pass.kind == PassKind::kSave) {
    return write_memory(memory_port, move.transfer.address,
                        net_to_words(array_->layers(), formats()));
  }
  std::vector<Word> words;
  read_memory(memory_port, move.transfer, words);
  take_net(words.data(), move.pass.rescaling);
}

void SharedWeights::take_net(const Word* words, const Rescaling& rescaling) {
  Layers layers = outline_.net(shape());
  net_from_words(words, formats(), layers);
  rescale(layers, rescaling);
  invalidate_ram();
  array_->load(layers);
}

void SharedWeights::invalidate_ram() {
  for (unsigned user = 0; user < target.size(); ++user) {
    target[static_cast<int>(user)]->invalidate_direct_mem_ptr(
        0, std::numeric_limits<sc_dt::uint64>::max());
  }
}

MemoryWeights WeightLink::open(const Window& window) {
  const Layout layout{.table_stride = Layout::kEntryWords * window.columns};
  words_.resize(static_cast<std::size_t>(window.rows) * layout.table_stride);
  put(At::kWindow, window);
  return {words_.data(), layout, formats_};
}

void WeightLink::load(const Window& window, Weights& weights) {
  MemoryWeights table = open(window);
  read<Word>(At::kData, words_);
  table.load(at_start(window), weights);
}

void WeightLink::store(const Window& window, const Weights& weights) {
  open(window).store(at_start(window), weights);
  write<Word>(At::kData, words_);
}

Recruit WeightLink::load_log(int column) {
  const MemoryWeights table = open(log_of(column));
  read<Word>(At::kData, words_);
  return table.load_log(0);
}

void WeightLink::store_log(int column, const Recruit& recruit) {
  open(log_of(column)).store_log(0, recruit);
  write<Word>(At::kData, words_);
}

std::optional<Pool> WeightLink::load_pool(const Parameters& parameters) {
  const int count = parameters.sources.count;
  const int first_units = parameters.shape.first_units();
  if (count == 0 || parameters.whole_net) return Pool(parameters);
  words_.resize(static_cast<std::size_t>(count) * SourceDescription::kWords);
  read<Word>(At::kSources, words_);
  words_.resize(source_words_to_read(words_, first_units));
  read<Word>(At::kSources, words_);
  auto sources = read_source_image(words_, count, first_units, formats_);
  return sources ? std::optional(Pool(parameters, std::move(*sources))) : std::nullopt;
}

}  // namespace cascore::blocks
