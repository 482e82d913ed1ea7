#include "sw/learn/whole_net/array.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "sw/learn/random_stream.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sw/learn/simd/array.cpp"
#include <hwy/foreach_target.h>

#include "sw/learn/simd/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cascore::HWY_NAMESPACE {

/// Stores the total of each of four vectors.
template <typename Tag, typename Vector = hn::Vec<Tag>>
HWY_INLINE void store_totals(Tag tag, const std::array<Vector, 4>& sums, hn::TFromD<Tag>* totals) {
#if HWY_TARGET == HWY_SCALAR
  for (const Vector& sum : sums) hn::Store(sum, tag, totals++);
#else
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto first = hn::BitCast(pairs, hn::InterleaveLower(tag, sums[0], sums[1]) +
                                            hn::InterleaveUpper(tag, sums[0], sums[1]));
  const auto second = hn::BitCast(pairs, hn::InterleaveLower(tag, sums[2], sums[3]) +
                                             hn::InterleaveUpper(tag, sums[2], sums[3]));
  HWY_ALIGN std::array<hn::TFromD<Tag>, hn::MaxLanes(Tag())> parts;
  hn::Store(hn::BitCast(tag, hn::InterleaveLower(pairs, first, second)) +
                hn::BitCast(tag, hn::InterleaveUpper(pairs, first, second)),
            tag, parts.data());
  const hn::FixedTag<hn::TFromD<Tag>, 4> four;
  auto total = hn::Load(four, parts.data());
  for (std::size_t part = 4; part < parts.size(); part += 4) total += hn::Load(four, &parts[part]);
  hn::Store(total, four, totals);
#endif
}

/// Each neuron's weights lie in a line, so that a neuron with no delta costs nothing on the way
/// back.
template <typename Arithmetic>
class WordArray final : public Array {
 public:
  WordArray(Arithmetic arithmetic, const Shape& shape, bool hinge)
      : words_(std::move(arithmetic)),
        shape_(shape),
        hinge_(hinge),
        inputs_(Lines::Zero(padded(shape.first_units()), shape.rows())),
        targets_(shape.outputs, shape.rows()),
        reach_(Line::Zero(inputs_.rows())),
        errors_(shape.outputs) {}

  void load(const Layers& layers) override {
    banks_.clear();
    int units = shape_.first_units();
    int widest = 0;
    for (const Layer& layer : layers) {
      Bank& bank = banks_.emplace_back(Bank{layer.function, units, layer.size(), layer.fan_in()});
      bank.weights = bank.remainders =
          Lines::Zero(padded(bank.fan_in), padded(bank.size, kTile) + 1);
      bank.slopes = bank.deltas = SumLine::Zero(padded(bank.size, kSumLanes));
      for (int neuron = 0; neuron < bank.size; ++neuron) {
        for (int unit = 0; unit < bank.fan_in; ++unit) {
          words_.split(layer.weights(unit, neuron), bank.weights(unit, neuron),
                       bank.remainders(unit, neuron));
        }
      }
      units += bank.size;
      widest = std::max(widest, bank.size);
    }
    units_ = Line::Zero(padded(units) + kLanes);
    registers_.setZero(padded(units_.size(), kNoiseLanes));
    noise_ = {};
    backs_ = SumLine::Zero(units + kSumLanes);
    sums_ = gains_ = SumLine::Zero(padded(widest, std::max(kSumLanes, kTile)));
    active_.resize(widest + 1);
  }

  [[nodiscard]] Layers layers() const override {
    Layers layers;
    for (const Bank& bank : banks_) {
      Layer& layer = layers.emplace_back(Layer{bank.function, {bank.fan_in, bank.size}});
      for (int neuron = 0; neuron < bank.size; ++neuron) {
        for (int unit = 0; unit < bank.fan_in; ++unit) {
          layer.weights(unit, neuron) =
              words_.join(bank.weights(unit, neuron), bank.remainders(unit, neuron));
        }
      }
    }
    return layers;
  }

  void hold(int row, std::span<const float> inputs, std::span<const float> targets) override {
    inputs_(0, row) = words_.to_word(1);
    for (int i = 0; i < shape_.inputs; ++i) inputs_(1 + i, row) = words_.to_word(inputs[i]);
    for (int i = 0; i < shape_.outputs; ++i) targets_(i, row) = words_.to_word(targets[i]);
  }

  void set_noise(const Noise& noise, std::uint32_t& random_state) override {
    noise_ = noise;
    reach_.segment(1, shape_.inputs).setConstant(words_.to_word(noise.reach));
    for (int unit = 1; unit < banks_.back().first; ++unit) {
      random_state = next_random(random_state);
      registers_[unit] = static_cast<std::int16_t>(random_state >> 16U | 1U);
    }
  }

  RowErrors score(int row) override {
    RowErrors errors = answer(row, {});
    if (!hinge_) return errors;
    const Word* outputs = &units_[banks_.back().first];
    const auto best = std::max_element(outputs, outputs + shape_.outputs) - outputs;
    const bool says_yes = shape_.outputs > 1 || *outputs > 0;
    errors.misses = says_yes != (targets_(best, row) > 0) ? 1 : 0;
    return errors;
  }

  RowErrors learn(int row, StepSize step) override {
    const RowErrors errors = answer(row, noise_);
    if (errors.squares > 0) descend(step, errors.worst);
    return errors;
  }

  void read_answer(std::span<float> outputs, std::span<float> errors) const override {
    for (int i = 0; i < shape_.outputs; ++i) {
      outputs[i] = static_cast<float>(words_.to_real(units_[banks_.back().first + i]));
      errors[i] = static_cast<float>(words_.to_real(errors_[i]));
    }
  }

  void decay(const Decay& from_inputs, const Decay& from_neurons) override {
    for (Bank& bank : banks_) {
      const int given = std::min(bank.fan_in, shape_.first_units());
      for (int neuron = 0; neuron < bank.size; ++neuron) {
        Word* weights = &bank.weights(0, neuron);
        Word* remainders = &bank.remainders(0, neuron);
        words_.shrink(from_inputs, given - 1, weights + 1, remainders + 1);
        words_.shrink(from_neurons, bank.fan_in - given, weights + given, remainders + given);
      }
    }
  }

  [[nodiscard]] std::uint64_t saturations() const override { return saturations_; }

 private:
  using Word = typename Arithmetic::Word;
  using Sum = typename Arithmetic::Sum;
  using Words = typename Arithmetic::Words;
  using Sums = typename Arithmetic::Sums;
  using WordVector = typename Arithmetic::WordVector;
  using SumVector = typename Arithmetic::SumVector;
  using Line = Eigen::Matrix<Word, Eigen::Dynamic, 1>;
  using Lines = Eigen::Matrix<Word, Eigen::Dynamic, Eigen::Dynamic>;
  using SumLine = Eigen::Matrix<Sum, Eigen::Dynamic, 1>;

  static constexpr int kLanes = hn::MaxLanes(Words());
  static constexpr int kSumLanes = hn::MaxLanes(Sums());
  static constexpr int kNoiseLanes = hn::MaxLanes(hn::ScalableTag<std::int16_t>());
  /// Neurons whose sums are made together.
  static constexpr int kTile = 4;

  /// A layer. Its lines end in zeros, and spare lines follow, so vectors may run past the end.
  struct Bank {
    Function function = Function::kLinear;
    int first = 0;  ///< The unit of its first neuron.
    int size = 0;
    int fan_in = 0;
    Lines weights{};
    Lines remainders{};
    SumLine slopes{};
    SumLine deltas{};
    /// No line of weights is longer than the sum of these: as last measured, and since.
    double longest = 0;
    double drift = std::numeric_limits<double>::infinity();
    double units_length = 0;  ///< A bound on that of the latest row's units.
  };

  static int padded(int count, int lanes = kLanes) { return (count + lanes - 1) / lanes * lanes; }

  /// Marsaglia's xorshift, 16 bits wide.
  HWY_INLINE void advance_registers() {
    const hn::ScalableTag<std::uint16_t> tag;
    auto* states = reinterpret_cast<std::uint16_t*>(registers_.data());
    const auto count = static_cast<int>(registers_.size());
    for (int unit = 0; unit < count; unit += kNoiseLanes) {
      auto state = hn::Load(tag, states + unit);
      state = hn::Xor(state, hn::ShiftLeft<7>(state));
      state = hn::Xor(state, hn::ShiftRight<9>(state));
      hn::Store(hn::Xor(state, hn::ShiftLeft<8>(state)), tag, states + unit);
    }
  }

  HWY_INLINE void take_inputs(int row, bool noisy) {
    const Word* inputs = &inputs_(0, row);
    for (int unit = 0; unit < inputs_.rows(); unit += kLanes) {
      WordVector values = hn::Load(Words(), inputs + unit);
      if (noisy)
        values = words_.with_noise(values, &registers_[unit], hn::Load(Words(), &reach_[unit]));
      hn::Store(values, Words(), &units_[unit]);
    }
  }

  /// The last vector of a layer's units, without those of later layers.
  [[nodiscard]] HWY_INLINE WordVector last_units(const Bank& bank, int last) const {
    return hn::IfThenElseZero(hn::FirstN(Words(), bank.fan_in - last),
                              hn::Load(Words(), &units_[last]));
  }

  [[nodiscard]] HWY_INLINE Sum squared_length(const Bank& bank) const {
    const auto last = static_cast<int>(bank.weights.rows()) - kLanes;
    SumVector squares = words_.add_squares(last_units(bank, last), hn::Zero(Sums()));
    for (int unit = 0; unit < last; unit += kLanes) {
      squares = words_.add_squares(hn::Load(Words(), &units_[unit]), squares);
    }
    return hn::GetLane(hn::SumOfLanes(Sums(), squares));
  }

  /// Whether every weighted sum of the layer is sure to fit 32 bits, by Cauchy and Schwarz.
  HWY_INLINE bool sums_fit(Bank& bank) {
    const double slack = std::sqrt(bank.fan_in);
    bank.units_length = (std::sqrt(squared_length(bank)) + slack) * (1 << Arithmetic::kLengthShift);
    // A multiplier sees a weight less its remainder and any bits below the forward format.
    const double room = 0x1p31 / bank.units_length - slack * (1 - words_.seen(-1));
    if (bank.longest + bank.drift >= room && bank.drift > bank.longest / 8) {
      bank.longest =
          std::sqrt(bank.weights.template cast<double>().colwise().squaredNorm().maxCoeff());
      bank.drift = 0;
    }
    return bank.longest + bank.drift < room;
  }

  HWY_NOINLINE void weigh_long(const Bank& bank) {
    for (int neuron = 0; neuron < bank.size; ++neuron) {
      std::int64_t sum = 0;
      for (int unit = 0; unit < bank.fan_in; ++unit) {
        sum += words_.seen(bank.weights(unit, neuron)) * units_[unit];
      }
      sums_[neuron] = words_.round_long(sum);
    }
  }

  /// Sets the layer's weighted sums, rounded to the grid of values.
  HWY_INLINE void weigh(Bank& bank) {
    if constexpr (Arithmetic::kIsExact) {
      if (!sums_fit(bank)) return weigh_long(bank);
    }
    const std::ptrdiff_t stride = bank.weights.rows();
    const Word* units = units_.data();
    const Word* weights = bank.weights.data();
    Sum* sums = sums_.data();
    const int size = bank.size;
    for (int neuron = 0; neuron < size; neuron += kTile, weights += kTile * stride) {
      std::array<SumVector, kTile> tile;
      for (SumVector& sum : tile) sum = hn::Zero(Sums());
      for (std::ptrdiff_t unit = 0; unit < stride; unit += kLanes) {
        const WordVector values = hn::Load(Words(), units + unit);
        for (int n = 0; n < kTile; ++n) {
          tile[n] =
              words_.add_products(hn::Load(Words(), weights + n * stride + unit), values, tile[n]);
        }
      }
      store_totals(Sums(), tile, sums + neuron);
    }
    for (int neuron = 0; neuron < size; neuron += kSumLanes) {
      hn::Store(words_.round(hn::Load(Sums(), sums + neuron)), Sums(), sums + neuron);
    }
  }

  HWY_INLINE void activate(Bank& bank, int dropout) {
    const bool rectifies = bank.function == Function::kRelu;
    Sum* sums = sums_.data();
    Sum* slopes = bank.slopes.data();
    Word* units = &units_[bank.first];
    const int size = bank.size;
    const SumVector highest = words_.highest();
    // A neuron is silent if its register is among so many of the lowest values.
    const int silent = dropout * 0x10000 / (Noise::kKeptNeurons + dropout);
    const SumVector lowest_kept = hn::Set(Sums(), static_cast<Sum>(INT16_MIN + silent));
    const std::int16_t* registers = &registers_[bank.first];
    if (!rectifies) words_.tanh(size, sums, slopes);
    for (int neuron = 0; neuron < size; neuron += kSumLanes) {
      SumVector values = hn::Load(Sums(), sums + neuron);
      SumVector slope = hn::Load(Sums(), slopes + neuron);
      if (rectifies) {
        slope = hn::IfThenElseZero(hn::And(values > hn::Zero(Sums()), values < highest),
                                   hn::Set(Sums(), Arithmetic::kFullSlope));
        values = hn::Clamp(values, hn::Zero(Sums()), highest);
      }
      if (dropout > 0) {
        const auto is_silent = words_.widen(registers + neuron) < lowest_kept;
        values = hn::IfThenZeroElse(is_silent, words_.boosted(values, dropout));
        slope = hn::IfThenZeroElse(is_silent, slope);
      }
      hn::Store(slope, Sums(), slopes + neuron);
      words_.store(values, units + neuron);
    }
  }

  HWY_NOINLINE RowErrors answer(int row, const Noise& noise) {
    if (noise.reach > 0 || noise.dropout > 0) advance_registers();
    take_inputs(row, noise.reach > 0);
    for (Bank& bank : banks_) {
      weigh(bank);
      if (&bank != &banks_.back()) activate(bank, noise.dropout);
    }
    const Bank& outputs = banks_.back();
    RowErrors errors;
    std::uint64_t saturations = 0;
    for (int i = 0; i < shape_.outputs; ++i) {
      const Word target = targets_(i, row);
      const Word output = units_[outputs.first + i] = words_.limit(sums_[i], saturations);
      Word error = words_.limit(output - target, saturations);
      error *= static_cast<Word>(!hinge_ || (error < 0) != (target < 0));
      errors_[i] = error;
      const double size = std::abs(words_.to_real(error));
      errors += {size * size, size * std::min(size, 1.0), size};
    }
    saturations_ += saturations;
    return errors;
  }

  HWY_NOINLINE void descend(StepSize step, double worst_error) {
    // Deltas and gains keep their formats. What would not fit them is shifted out, and back in.
    int error_shift = 0;
    while (error_shift < step.headroom && worst_error > (1 << error_shift)) ++error_shift;
    Bank& outputs = banks_.back();
    for (int i = 0; i < outputs.size; ++i)
      outputs.deltas[i] = words_.delta_of(errors_[i], error_shift);
    const int length_shift = words_.length_shift(squared_length(outputs));
    const int shift = std::max(step.shift, length_shift + step.guard) + step.cooling - error_shift;
    const int gain_shift = step.headroom > 0 ? std::max(kLargestGainShift - shift, 0) : 0;

    std::fill(backs_.begin() + shape_.first_units(), backs_.end(), 0);
    for (auto bank = banks_.rbegin(); bank != banks_.rend(); ++bank) {
      const int active = find_gains(*bank, bank != banks_.rbegin(), shift + gain_shift);
      pass_back(*bank, active);
      for (int part = 0; part < 1 << gain_shift; ++part) move(*bank, active);
    }
  }

  /// Lists the neurons that have a delta in `active_`, and returns their number.
  HWY_INLINE int find_gains(Bank& bank, bool is_hidden, int shift) {
    Sum* deltas = bank.deltas.data();
    const int size = bank.size;
    for (int neuron = 0; neuron < size; neuron += kSumLanes) {
      if (is_hidden) {
        hn::Store(words_.deltas(hn::LoadU(Sums(), &backs_[bank.first + neuron]),
                                hn::Load(Sums(), &bank.slopes[neuron])),
                  Sums(), deltas + neuron);
      }
      hn::Store(words_.gains(hn::Load(Sums(), deltas + neuron), shift), Sums(), &gains_[neuron]);
    }
    int* active = active_.data();
    int count = 0;
    for (int neuron = 0; neuron < size; ++neuron) {
      active[count] = neuron;
      count += deltas[neuron] != 0 ? 1 : 0;
    }
    return count;
  }

  HWY_INLINE void pass_back(const Bank& bank, int active) {
    const std::ptrdiff_t stride = bank.weights.rows();
    for (int unit = shape_.first_units(); unit < bank.fan_in; unit += kSumLanes) {
      const Word* weights = &bank.weights(unit, 0);
      SumVector backs = hn::Zero(Sums());
      for (int index = 0; index < active; ++index) {
        const int neuron = active_[index];
        backs = words_.add_back(weights + neuron * stride, bank.deltas[neuron], backs);
      }
      backs =
          hn::IfThenElseZero(hn::FirstN(Sums(), std::min(bank.fan_in - unit, kSumLanes)), backs);
      hn::StoreU(hn::LoadU(Sums(), &backs_[unit]) + backs, Sums(), &backs_[unit]);
    }
  }

  HWY_INLINE void move(Bank& bank, int active) {
    const std::ptrdiff_t stride = bank.weights.rows();
    const auto last = static_cast<int>(stride) - kLanes;
    const WordVector tail = last_units(bank, last);
    const Word* units = units_.data();
    const int* neurons = active_.data();
    const Sum* gains = gains_.data();
    Word* all_weights = bank.weights.data();
    Word* all_remainders = bank.remainders.data();
    Sum largest = 0;
    for (int index = 0; index < active; ++index) {
      const int neuron = neurons[index];
      const WordVector gain = hn::Set(Words(), static_cast<Word>(gains[neuron]));
      Word* weights = all_weights + neuron * stride;
      Word* remainders = all_remainders + neuron * stride;
      for (int unit = 0; unit < last; unit += kLanes) {
        words_.move(gain, hn::Load(Words(), units + unit), weights + unit, remainders + unit);
      }
      words_.move(gain, tail, weights + last, remainders + last);
      largest = std::max<Sum>(largest, std::abs(gains[neuron]));
    }
    if constexpr (Arithmetic::kIsExact) {
      // Twice, since rounding can double a change.
      bank.drift += 2 * words_.largest_move(largest) * bank.units_length;
    }
  }

  Arithmetic words_;
  Shape shape_;
  bool hinge_;
  Lines inputs_;
  Lines targets_;
  Noise noise_;
  Line reach_;  ///< That of the noise for each input, and zero for the other words of a row.
  Eigen::Matrix<std::int16_t, Eigen::Dynamic, 1> registers_;

  std::vector<Bank> banks_;
  Line units_;  ///< Of the latest row, and then its outputs.
  Line errors_;
  SumLine backs_;  ///< What has flowed back to each unit.
  SumLine sums_;
  SumLine gains_;
  std::vector<int> active_;
  std::uint64_t saturations_ = 0;
};

std::unique_ptr<Array> make_array(const std::optional<Formats>& formats, const Shape& shape,
                                  bool hinge) {
  if (!formats) return std::make_unique<WordArray<FloatWords>>(FloatWords(), shape, hinge);
  return std::make_unique<WordArray<ChipWords>>(ChipWords(*formats), shape, hinge);
}

}  // namespace cascore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cascore {

HWY_EXPORT(make_array);

std::unique_ptr<Array> Array::make(const std::optional<Formats>& formats, const Shape& shape,
                                   bool hinge) {
  return HWY_DYNAMIC_DISPATCH(make_array)(formats, shape, hinge);
}

}  // namespace cascore
#endif
