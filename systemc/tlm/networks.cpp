#include "systemc/tlm/networks.h"

#include <utility>

#include "sw/chip/packets.h"

namespace cascore::blocks {

void Lanes::begin_run() {
  pool_ = shared_weights.load_pool(parameters());
  run_pass_ = {};
  has_fetched_ = false;
  array_ = Array::make(formats(), {shape().inputs, shape().outputs, 1}, parameters().hinge,
                       circuits_.devices.get());
}

void Lanes::serve(const Request& request) {
  switch (request.address()) {
    case At::kPass:
      return run(request.take<Pass>());
    case At::kResult:
      return request.give(result_);
    case At::kNetPass:
      net_pass_ = request.take<NetOrder>().pass;
      errors_ = {};
      break;
    case At::kSweep:
      errors_ += sweep(request.take<Sweep>());
      break;
    case At::kErrors:
      return request.give(errors_);
    case At::kSaturations:
      return request.give(array_->saturations());
    default:
      ChipBlock::serve(request);
  }
}

void Lanes::run(const Pass& pass) {
  if (!run_pass_) {
    run_pass_ =
        circuits_.passes(pool_.value(), rows_.emplace(own_shape()), shared_weights, stream());
  }
  if (!pass.streaming && !std::exchange(has_fetched_, true)) fetch_rows();
  result_ = run_pass_(pass);
  if (pass.kind == PassKind::kResiduals) {
    write_back(rows_->training(), RowMap::residuals(), shape().outputs);
  } else if (pass.kind == PassKind::kRecall) {
    write_back(pass.streaming ? rows_->sample() : rows_->all(),
               RowMap{shape().outputs}.units() + pass.units, pool_->cohort_of(pass.neuron).outputs);
  } else if (parameters().whole_net) {
    // Only its pseudo-inverse needs the rows all at once.
    run_pass_ = {};
    rows_.reset();
    has_fetched_ = false;
  }
}

void Lanes::fetch_rows() {
  const int first_word = RowMap{shape().outputs}.targets();
  const int words = given_words();
  const auto lsb = static_cast<float>(formats().value.lsb());
  for (Block& block : rows_->all()) {
    words_.resize(static_cast<std::size_t>(block.rows) * words);
    row_buffer.put(At::kWindow,
                   Window{first_row() + block.first_row, first_word, block.rows, words});
    row_buffer.read<Word>(At::kData, words_);
    auto next = words_.begin();
    for (int row = 0; row < block.rows; ++row) {
      for (int word = 0; word < words; ++word) block.words(row, first_word + word) = *next++ * lsb;
    }
  }
}

void Lanes::write_back(std::span<const Block> blocks, int first_word, int words) {
  for (const Block& block : blocks) {
    words_.clear();
    for (int row = 0; row < block.rows; ++row) {
      for (int word = first_word; word < first_word + words; ++word) {
        words_.push_back(static_cast<Word>(formats().value.code(block.words(row, word))));
      }
    }
    row_buffer.put(At::kWindow,
                   Window{first_row() + block.first_row, first_word, block.rows, words});
    row_buffer.write<Word>(At::kData, words_);
  }
}

std::span<const Word> Lanes::read_row(At address) {
  words_.resize(given_words());
  row_buffer.read<Word>(address, words_);
  return words_;
}

Array& Lanes::take_row(At address) {
  if (!shared_weights.is_direct()) {
    const Layers outline = shared_weights.get<Outline>(At::kOutline).net(shape());
    array_->attach(outline, shared_weights.direct(At::kNet));
  }
  array_->hold_words(0, read_row(address));
  return *array_;
}

void TrainingNetwork::serve(const Request& request) {
  switch (request.address()) {
    case At::kBlamed: {
      const std::span<const int> blamed = array().blamed();
      const std::span<int> list = request.data<int>();
      sc_assert(list.size() > blamed.size());
      list.front() = static_cast<int>(blamed.size());
      std::ranges::copy(blamed, list.begin() + 1);
      break;
    }
    case At::kOutputErrors:
      return request.give_all<float>(output_errors_);
    default:
      Lanes::serve(request);
  }
}

Shape TrainingNetwork::own_shape() const {
  return {shape().inputs, shape().outputs, shape().train_rows, 0};
}

RowErrors TrainingNetwork::sweep(const Sweep& order) {
  const NetPass& pass = net_pass();
  Array& lanes = take_row(At::kRow);
  const RowErrors errors =
      order.learns ? lanes.learn(0, pass.step, pass.noise, order.key) : lanes.score(0);
  if (pass.kind == PassKind::kSample) {
    outputs_.resize(shape().outputs);
    output_errors_.resize(shape().outputs);
    lanes.read_answer(outputs_, output_errors_);
    answer(outputs_);
  }
  return errors;
}

bool TrainingNetwork::next(Sample& sample) {
  const std::span<const Word> row = read_row(At::kRow);
  read_values(row.first(shape().outputs), formats().value, sample.targets);
  read_values(row.last(shape().inputs), formats().value, sample.inputs);
  return true;
}

void TrainingNetwork::answer(std::span<const float> outputs) {
  stream_port.write<Word>(At::kAnswer, answer_packet(outputs, formats().value));
}

Shape ValidationNetwork::own_shape() const {
  return {shape().inputs, shape().outputs, 0, shape().validation_rows};
}

}  // namespace cascore::blocks
