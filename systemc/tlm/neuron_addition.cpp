#include "systemc/tlm/neuron_addition.h"

namespace cascore::blocks {

void NeuronAddition::begin_run() {
  if (parameters().whole_net) return;
  pool_ = shared_weights.load_pool(parameters());
  run_pass_ = circuits_.passes(pool_.value(), no_rows_, shared_weights, nullptr);
}

void NeuronAddition::serve(const Request& request) {
  switch (request.address()) {
    case At::kPass:
      return recruit(request.take<Recruitment>());
    case At::kResult:
      return request.give(result_);
    case At::kRecipe:
      recipe_ = request.take<DescentRecipe>();
      break;
    case At::kNetPass:
      return grow(request.take<NetOrder>());
    case At::kRandomState:
      return request.give(random_state_);
    default:
      ChipBlock::serve(request);
  }
}

void NeuronAddition::recruit(const Recruitment& order) {
  result_ = run_pass_(order.pass);
  if (order.pass.kind != PassKind::kInstall) return;
  shared_weights.store_log(TableMap(parameters()).frozen_column(order.pass.hidden), order.winner);
}

void NeuronAddition::grow(const NetOrder& order) {
  const auto outline = shared_weights.get<Outline>(At::kOutline);
  Layers layers = outline.net(shape());
  std::vector<Word> words(Layout::kEntryWords * weight_count(layers));
  shared_weights.read<Word>(At::kNet, words);
  net_from_words(words.data(), formats(), layers);

  random_state_ = order.random_state;
  add_neurons(layers, order.pass.hidden, recipe_.start_weights(), random_state_);
  shared_weights.put(At::kOutline, Outline::of(outline.function, layer_ends(layers)));
  shared_weights.write<Word>(At::kNet, net_to_words(layers, formats()));
}

}  // namespace cascore::blocks
