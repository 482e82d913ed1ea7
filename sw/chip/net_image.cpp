#include "sw/chip/net_image.h"

#include <algorithm>
#include <utility>

namespace cascore {
namespace {

/// In the list, where no net of that size has been saved.
constexpr std::uint32_t kNeverSaved = ~0U;
constexpr int kEntryBits = 32;

template <typename AnyRecipe, typename Visit>
void for_each_setting(AnyRecipe& recipe, Visit visit) {
  visit(Field::kTanh, recipe.tanh);
  visit(Field::kStepShift, recipe.step_shift);
  visit(Field::kRoundEpochs, recipe.round_epochs);
  visit(Field::kMaxRounds, recipe.max_rounds);
  visit(Field::kPatience, recipe.patience);
  visit(Field::kFirstNeurons, recipe.first_neurons);
  visit(Field::kProgressShift, recipe.progress_shift);
  visit(Field::kGainShift, recipe.gain_shift);
  visit(Field::kLeastFall, recipe.least_fall);
  visit(Field::kInputRange, recipe.input_range);
  visit(Field::kNeuronRange, recipe.neuron_range);
  visit(Field::kInputNoise, recipe.input_noise);
  visit(Field::kDropout, recipe.dropout);
  visit(Field::kL1Decay, recipe.l1_decay);
  visit(Field::kL2Decay, recipe.l2_decay);
}

template <typename AnyStanding, typename Visit>
void for_each_count(AnyStanding& now, Visit visit) {
  visit(Field::kHidden, now.hidden);
  visit(Field::kKeptHidden, now.kept_hidden);
  visit(Field::kEpochs, now.epochs);
  visit(Field::kRounds, now.rounds);
  visit(Field::kHiddenRounds, now.hidden_rounds);
  visit(Field::kIdleRounds, now.idle_rounds);
  visit(Field::kHalvings, now.halvings);
  visit(Field::kTrainingLoss, now.training_loss);
  visit(Field::kLowestLoss, now.lowest_loss);
  visit(Field::kGap, now.restraint.gap);
  visit(Field::kValidationLoss, now.restraint.validation_loss);
  visit(Field::kLoss, now.merit.loss);
  visit(Field::kMisses, now.merit.misses);
  visit(Field::kKeptGap, now.kept_restraint.gap);
  visit(Field::kKeptValidationLoss, now.kept_restraint.validation_loss);
  visit(Field::kKeptLoss, now.kept_merit.loss);
  visit(Field::kKeptMisses, now.kept_merit.misses);
  visit(Field::kGuard, now.pace.guard);
  visit(Field::kSamples, now.pace.samples);
}

/// The field with an output's bit, from the pair that starts at `low`.
Field half_of(Field low, int output) {
  return static_cast<Field>(static_cast<int>(low) + output / kEntryBits);
}

int remainder_bits(const Formats& formats) { return Formats::kMasterBits - formats.weight.bits; }

}  // namespace

NetRecord::NetRecord(const DescentRecipe& recipe, const Standing& standing, const Format& value) {
  NetRecord& record = *this;
  const auto put = [&](Field field, std::int64_t number) {
    record[field] = static_cast<std::uint32_t>(number);
  };
  for_each_setting(recipe, put);
  for_each_count(standing, put);
  put(Field::kWorkLow, standing.work);
  put(Field::kWorkHigh, standing.work >> kEntryBits);
  put(Field::kEcho, value.code(standing.pace.echo));
  put(Field::kSizes, value.code(standing.pace.sizes));
  for (int output = 0; const int sign : standing.pace.signs) {
    const Field half = half_of(sign > 0 ? Field::kPositiveLow : Field::kNegativeLow, output);
    record[half] |= (sign != 0 ? 1U : 0U) << (output++ % kEntryBits);
  }
}

NetRecord::NetRecord(std::span<const Word> words) {
  for (int index = 0; index < kFields; ++index) {
    entries_.at(index) = read_entry(&words[Layout::kEntryWords * index]);
  }
}

DescentRecipe NetRecord::recipe() const {
  DescentRecipe recipe;
  for_each_setting(recipe,
                   [&](Field field, int& number) { number = static_cast<int>((*this)[field]); });
  return recipe;
}

Standing NetRecord::standing(const Format& value, int outputs) const {
  const NetRecord& record = *this;
  Standing now;
  for_each_count(now, [&](Field field, int& number) { number = static_cast<int>(record[field]); });
  now.work = std::int64_t{record[Field::kWorkHigh]} << kEntryBits | record[Field::kWorkLow];
  now.pace.echo = static_cast<std::int32_t>(record[Field::kEcho]) * value.lsb();
  now.pace.sizes = record[Field::kSizes] * value.lsb();
  for (int output = 0; output < outputs; ++output) {
    const auto bit = [&](Field low) {
      return static_cast<int>(record[half_of(low, output)] >> (output % kEntryBits) & 1U);
    };
    now.pace.signs.push_back(bit(Field::kPositiveLow) - bit(Field::kNegativeLow));
  }
  return now;
}

std::vector<Word> NetRecord::words() const {
  std::vector<Word> words(Layout::kEntryWords * kFields);
  for (int index = 0; index < kFields; ++index) {
    write_entry(&words[Layout::kEntryWords * index], entries_.at(index));
  }
  return words;
}

std::vector<Word> net_to_words(const Layers& layers, const Formats& formats) {
  const Format master = formats.master();
  const int bits = remainder_bits(formats);
  std::vector<Word> words;
  for (const Layer& layer : layers) {
    for (const double weight : layer.weights.reshaped<Eigen::RowMajor>()) {
      const std::int64_t code = master.code(master.floor(master.saturate(weight)));
      words.push_back(static_cast<Word>(code >> bits));
      words.push_back(static_cast<Word>(code & ((1 << bits) - 1)));
    }
  }
  return words;
}

Layers empty_net(const Shape& shape, std::span<const int> ends, Function function) {
  Layers layers;
  int seen = 0;
  for (const int end : ends) {
    layers.push_back({function, Eigen::MatrixXd::Zero(shape.first_units() + seen, end - seen)});
    seen = end;
  }
  layers.push_back(
      {Function::kLinear, Eigen::MatrixXd::Zero(shape.first_units() + seen, shape.outputs)});
  return layers;
}

void net_from_words(const Word* words, const Formats& formats, Layers& layers) {
  const int bits = remainder_bits(formats);
  for (Layer& layer : layers) {
    for (double& weight : layer.weights.reshaped<Eigen::RowMajor>()) {
      weight = (words[0] * (1 << bits) + (words[1] & ((1 << bits) - 1))) * formats.master().lsb();
      words += Layout::kEntryWords;
    }
  }
}

void NetImage::place(const DescentState& state, Word* region) const {
  const std::vector<int> ends = layer_ends(state.layers);
  NetRecord record(DescentRecipe::of(parameters_), state.standing, formats_.value);
  record[Field::kLayers] = ends.size();
  record[Field::kKeptOffset] = Layout::net_words(parameters_);
  std::ranges::copy(record.words(), region + field(0));

  for (int index = 0; index < Chip::list_words() / Layout::kEntryWords; ++index) {
    std::int64_t entry = kNeverSaved;
    if (streams() && index < std::ssize(ends)) entry = ends[index];
    if (index < std::ssize(state.added_at_epoch)) entry = state.added_at_epoch[index];
    write_entry(region + list(index), static_cast<std::uint32_t>(entry));
  }
  std::ranges::copy(net_to_words(state.layers, formats_), region + net(NetBuffer::kCurrent));
  std::ranges::copy(net_to_words(state.kept_layers, formats_), region + net(NetBuffer::kKept));
}

std::optional<std::vector<int>> NetImage::ends_in(const Word* record_and_list) const {
  const NetRecord record({record_and_list, Chip::record_words()});
  const std::uint32_t most = parameters_.max_hidden;
  if (record[Field::kHidden] > most || record[Field::kKeptHidden] > record[Field::kHidden] ||
      record[Field::kLayers] > most) {
    return std::nullopt;
  }
  const auto hidden = static_cast<int>(record[Field::kHidden]);
  if (!streams()) return layer_ends(hidden);
  std::vector<int> ends;
  int seen = 0;
  const auto layers = static_cast<int>(record[Field::kLayers]);
  for (int layer = 0; layer < layers; ++layer) {
    ends.push_back(static_cast<int>(read_entry(record_and_list + (list(layer) - field(0)))));
    if (ends.back() <= std::exchange(seen, ends.back())) return std::nullopt;
  }
  return seen == hidden ? std::optional(ends) : std::nullopt;
}

std::optional<DescentState> NetImage::read(const Word* region) const {
  const std::optional<std::vector<int>> ends = ends_in(region + field(0));
  if (!ends) return std::nullopt;
  const NetRecord record({region + field(0), Chip::record_words()});
  DescentState state{record.standing(formats_.value, parameters_.shape.outputs)};
  const int hidden = state.standing.hidden;
  state.layers = read_net(region, NetBuffer::kCurrent, *ends);
  if (streams()) return state;
  state.kept_layers = read_net(region, NetBuffer::kKept, layer_ends(state.standing.kept_hidden));
  // Neurons are added to the net that was saved just before.
  for (std::int64_t epoch = 0; std::ssize(state.added_at_epoch) < hidden;) {
    const auto neuron = static_cast<int>(state.added_at_epoch.size());
    if (const auto saved = read_entry(region + list(neuron)); saved != kNeverSaved) epoch = saved;
    state.added_at_epoch.push_back(epoch);
  }
  return state;
}

Layers NetImage::read_net(const Word* region, NetBuffer buffer, std::span<const int> ends) const {
  Layers layers = empty_net(parameters_.shape, ends, parameters_.unit);
  net_from_words(region + net(buffer), formats_, layers);
  return layers;
}

}  // namespace cascore
