#include "sw/learn/whole_net/array.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sw/learn/simd/array.cpp"
#include <hwy/foreach_target.h>

#include "sw/learn/simd/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cascore::HWY_NAMESPACE {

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
    std::size_t bytes = 0;
    for (const Layer& layer : layers) bytes += kAlignment + 2 * plane_bytes(layer);
    ram_.setZero(static_cast<Eigen::Index>(bytes));
    attach(layers, ram().data());
    for (auto layer = layers.begin(); Bank& bank : banks_) {
      bank.bound = {};
      for (int neuron = 0; neuron < bank.size; ++neuron) {
        for (int unit = 0; unit < bank.fan_in; ++unit) {
          words_.split(layer->weights(unit, neuron), bank.weights(unit, neuron),
                       bank.remainders(unit, neuron));
        }
      }
      ++layer;
    }
  }

  [[nodiscard]] std::span<std::byte> ram() override {
    return std::as_writable_bytes(std::span(ram_.data(), ram_.size()));
  }

  void attach(const Layers& outline, std::byte* ram) override {
    banks_.clear();
    int units = shape_.first_units();
    int widest = 0;
    for (const Layer& layer : outline) {
      const auto plane = [&](std::size_t index) {
        return Plane(reinterpret_cast<Word*>(ram + kAlignment + index * plane_bytes(layer)),
                     padded(layer.fan_in()), lines_of(layer));
      };
      const SumLine zeros = SumLine::Zero(padded(layer.size(), kSumLanes));
      banks_.push_back({layer.function, units, layer.size(), layer.fan_in(), plane(0), plane(1),
                        *reinterpret_cast<Bound*>(ram), zeros, zeros});
      ram += kAlignment + 2 * plane_bytes(layer);
      units += layer.size();
      widest = std::max(widest, layer.size());
    }
    units_ = Line::Zero(padded(units) + kLanes);
    blamed_.resize(units - shape_.first_units() + 1);
    draws_.setZero(padded(std::max(units, static_cast<int>(inputs_.rows())), kNoiseLanes) +
                   kNoiseLanes);
    backs_ = SumLine::Zero(units + kSumLanes);
    sums_ = gains_ = SumLine::Zero(padded(widest, std::max(kSumLanes, kTile)));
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

  void hold_words(int row, std::span<const std::int16_t> words) override {
    words_.from_codes(words.first(shape_.outputs), &targets_(0, row));
    words_.from_codes(words.last(shape_.first_units()), &inputs_(0, row));
  }

  RowErrors score(int row) override {
    RowErrors errors = answer(row, {}, 0);
    if (!hinge_) return errors;
    const Word* outputs = &units_[banks_.back().first];
    const auto best = std::max_element(outputs, outputs + shape_.outputs) - outputs;
    const bool says_yes = shape_.outputs > 1 || *outputs > 0;
    errors.misses = says_yes != (targets_(best, row) > 0) ? 1 : 0;
    return errors;
  }

  RowErrors learn(int row, StepSize step, const Noise& noise, std::uint32_t key) override {
    const RowErrors errors = answer(row, noise, key);
    blamed_count_ = 0;
    if (errors.squares > 0) descend(step);
    return errors;
  }

  [[nodiscard]] std::span<const int> blamed() const override {
    return {blamed_.data(), blamed_count_};
  }

  void read_answer(std::span<float> outputs, std::span<float> errors) const override {
    for (int i = 0; i < shape_.outputs; ++i) {
      outputs[i] = static_cast<float>(words_.to_real(units_[banks_.back().first + i]));
      errors[i] = static_cast<float>(words_.to_real(errors_[i]));
    }
  }

  void decay(const Decay& decay) override {
    for (Bank& bank : banks_) {
      for (int neuron = 0; neuron < bank.size; ++neuron) {
        Word* weights = &bank.weights(1, neuron);
        Word* remainders = &bank.remainders(1, neuron);
        words_.shrink(decay.part, bank.fan_in - 1, weights, remainders);
        words_.pull(decay.pull, shape_.inputs, weights, remainders);
      }
      bank.bound.drift = std::numeric_limits<double>::infinity();
    }
  }

  void read_masters(Eigen::MatrixXi& codes) const override {
    for (const Bank& bank : banks_) {
      for (int neuron = 0; neuron < bank.size; ++neuron) {
        const Word* weights = &bank.weights(0, neuron);
        std::transform(weights, weights + bank.fan_in, &bank.remainders(0, neuron),
                       &codes(0, first_neuron(bank) + neuron),
                       [](Word weight, Word rest) { return Arithmetic::code(weight, rest); });
      }
    }
  }

  [[nodiscard]] std::uint64_t saturations() const override { return saturations_; }

 private:
  using Word = Arithmetic::Word;
  using Sum = Arithmetic::Sum;
  using Words = Arithmetic::Words;
  using Sums = Arithmetic::Sums;
  using WordVector = Arithmetic::WordVector;
  using SumVector = Arithmetic::SumVector;
  using Line = Eigen::Matrix<Word, Eigen::Dynamic, 1>;
  using Lines = Eigen::Matrix<Word, Eigen::Dynamic, Eigen::Dynamic>;
  using Plane = Eigen::Map<Lines>;
  using SumLine = Eigen::Matrix<Sum, Eigen::Dynamic, 1>;

  static constexpr int kLanes = hn::MaxLanes(Words());
  static constexpr int kSumLanes = hn::MaxLanes(Sums());
  /// Neurons whose sums are made together.
  static constexpr int kTile = 4;
  /// The draws of the neurons follow those of the most inputs that a chip can have.
  static constexpr int kFirstNeuronPlace = 1024;

  static constexpr int kAlignment = 64;

  /// No line of a layer's weights is longer than the sum of these: as last measured, and since.
  struct Bound {
    double longest = 0;
    double drift = std::numeric_limits<double>::infinity();
  };

  /// A layer. Its lines end in zeros, and spare lines follow, so vectors may run past the end.
  struct Bank {
    Function function = Function::kLinear;
    int first = 0;  ///< The unit of its first neuron.
    int size = 0;
    int fan_in = 0;
    Plane weights;
    Plane remainders;
    Bound& bound;  ///< It lies in the RAM too, for every array that works on these weights.
    SumLine slopes;
    SumLine deltas;
    double units_length = 0;  ///< A bound on that of the latest row's units.
  };

  static int padded(int count, int lanes = kLanes) { return (count + lanes - 1) / lanes * lanes; }
  static int lines_of(const Layer& layer) { return padded(layer.size(), kTile) + 1; }
  static std::size_t plane_bytes(const Layer& layer) {
    return padded(padded(layer.fan_in()) * lines_of(layer), kAlignment) * sizeof(Word);
  }

  [[nodiscard]] int first_neuron(const Bank& bank) const {
    return bank.first - shape_.first_units();
  }

  HWY_INLINE void take_inputs(int row, const Noise& noise, std::uint32_t key) {
    const bool noisy = noise.reach > 0;
    if (noisy) draw(key, 0, static_cast<int>(inputs_.rows()), draws_.data());
    if (noisy && std::exchange(latest_reach_, noise.reach) != noise.reach) {
      reach_.segment(1, shape_.inputs).setConstant(words_.reach_of(noise));
    }
    const Word* inputs = &inputs_(0, row);
    for (int unit = 0; unit < inputs_.rows(); unit += kLanes) {
      WordVector values = hn::Load(Words(), inputs + unit);
      if (noisy)
        values = words_.with_noise(values, &draws_[unit], hn::Load(Words(), &reach_[unit]));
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
    if (bank.bound.longest + bank.bound.drift >= room &&
        bank.bound.drift > bank.bound.longest / 8) {
      bank.bound.longest =
          std::sqrt(bank.weights.template cast<double>().colwise().squaredNorm().maxCoeff());
      bank.bound.drift = 0;
    }
    return bank.bound.longest + bank.bound.drift < room;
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
      if (words_.has_devices()) {
        const int layer = &bank == &banks_.back() ? 0 : 1 + static_cast<int>(&bank - banks_.data());
        return words_.weigh_on_devices(layer, bank.function,
                                       bank.weights.topLeftCorner(bank.fan_in, bank.size),
                                       units_.data(), sums_.data());
      }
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
    // A neuron is silent if its draw is among so many of the lowest values.
    const int silent = dropout * 0x10000 / (Noise::kKeptNeurons + dropout);
    const SumVector lowest_kept = hn::Set(Sums(), static_cast<Sum>(INT16_MIN + silent));
    const std::int16_t* draws = &draws_[first_neuron(bank)];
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
        const auto is_silent = words_.widen(draws + neuron) < lowest_kept;
        values = hn::IfThenZeroElse(is_silent, words_.boosted(values, dropout));
        slope = hn::IfThenZeroElse(is_silent, slope);
      }
      hn::Store(slope, Sums(), slopes + neuron);
      words_.store(values, units + neuron);
    }
  }

  HWY_NOINLINE RowErrors answer(int row, const Noise& noise, std::uint32_t key) {
    take_inputs(row, noise, key);
    if (noise.dropout > 0) draw(key, kFirstNeuronPlace, first_neuron(banks_.back()), draws_.data());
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

  HWY_NOINLINE void descend(StepSize step) {
    // With headroom, deltas keep their format and stand for more.
    Bank& outputs = banks_.back();
    for (int i = 0; i < outputs.size; ++i)
      outputs.deltas[i] = words_.delta_of(errors_[i], step.headroom);
    const int length_shift = words_.length_shift(squared_length(outputs));
    const int shift =
        std::max(step.shift, length_shift + step.guard) + step.cooling - step.headroom;

    std::fill(backs_.begin() + shape_.first_units(), backs_.end(), 0);
    for (auto bank = banks_.rbegin(); bank != banks_.rend(); ++bank) {
      find_gains(*bank, bank != banks_.rbegin(), shift, step.headroom > 0);
      const std::span<const int> active = blame(*bank);
      pass_back(*bank, active);
      move(*bank, active);
    }
  }

  HWY_INLINE void find_gains(Bank& bank, bool is_hidden, int shift, bool has_headroom) {
    Sum* deltas = bank.deltas.data();
    const int size = bank.size;
    for (int neuron = 0; neuron < size; neuron += kSumLanes) {
      if (is_hidden) {
        hn::Store(words_.deltas(hn::LoadU(Sums(), &backs_[bank.first + neuron]),
                                hn::Load(Sums(), &bank.slopes[neuron])),
                  Sums(), deltas + neuron);
      }
      hn::Store(words_.gains(hn::Load(Sums(), deltas + neuron), shift, has_headroom), Sums(),
                &gains_[neuron]);
    }
  }

  /// Adds the layer's neurons that have a delta to blamed(), and returns them.
  HWY_INLINE std::span<const int> blame(const Bank& bank) {
    const Sum* deltas = bank.deltas.data();
    int* blamed = &blamed_[blamed_count_];
    const int first = first_neuron(bank);
    const int size = bank.size;
    std::size_t count = 0;
    for (int neuron = 0; neuron < size; ++neuron) {
      blamed[count] = first + neuron;
      count += deltas[neuron] != 0 ? 1 : 0;
    }
    blamed_count_ += count;
    return {blamed, count};
  }

  HWY_INLINE void pass_back(const Bank& bank, std::span<const int> active) {
    const int first = first_neuron(bank);
    const std::ptrdiff_t stride = bank.weights.rows();
    for (int unit = shape_.first_units(); unit < bank.fan_in; unit += kSumLanes) {
      const Word* weights = &bank.weights(unit, 0);
      SumVector backs = hn::Zero(Sums());
      for (const int number : active) {
        const int neuron = number - first;
        backs = words_.add_back(weights + neuron * stride, bank.deltas[neuron], backs);
      }
      backs =
          hn::IfThenElseZero(hn::FirstN(Sums(), std::min(bank.fan_in - unit, kSumLanes)), backs);
      hn::StoreU(hn::LoadU(Sums(), &backs_[unit]) + backs, Sums(), &backs_[unit]);
    }
  }

  HWY_INLINE void move(Bank& bank, std::span<const int> active) {
    const std::ptrdiff_t stride = bank.weights.rows();
    const auto last = static_cast<int>(stride) - kLanes;
    const WordVector tail = last_units(bank, last);
    const Word* units = units_.data();
    const int first = first_neuron(bank);
    const Sum* gains = gains_.data();
    Word* all_weights = bank.weights.data();
    Word* all_remainders = bank.remainders.data();
    Sum largest = 0;
    for (const int number : active) {
      const int neuron = number - first;
      Word* weights = all_weights + neuron * stride;
      Word* remainders = all_remainders + neuron * stride;
      largest = std::max<Sum>(largest, std::abs(gains[neuron]));
      if constexpr (Arithmetic::kIsExact) {
        if (std::abs(gains[neuron]) > Arithmetic::kNearGain) {
          move_far(gains[neuron], bank.fan_in, weights, remainders);
          continue;
        }
      }
      const WordVector gain = hn::Set(Words(), static_cast<Word>(gains[neuron]));
      for (int unit = 0; unit < last; unit += kLanes) {
        words_.move(gain, hn::Load(Words(), units + unit), weights + unit, remainders + unit);
      }
      words_.move(gain, tail, weights + last, remainders + last);
    }
    if constexpr (Arithmetic::kIsExact) {
      // Twice, since rounding can double a change.
      bank.bound.drift += 2 * words_.largest_move(largest) * bank.units_length;
    }
  }

  HWY_NOINLINE void move_far(Sum gain, int count, Word* HWY_RESTRICT weights,
                             Word* HWY_RESTRICT remainders) const {
    const Word* HWY_RESTRICT units = units_.data();
    for (int unit = 0; unit < count; ++unit) {
      Arithmetic::move_far(gain, units[unit], weights[unit], remainders[unit]);
    }
  }

  Arithmetic words_;
  Shape shape_;
  bool hinge_;
  Lines inputs_;
  Lines targets_;
  double latest_reach_ = 0;
  Line reach_;  ///< That of the noise for each input, and zero for the other words of a row.
  Eigen::Matrix<std::int16_t, Eigen::Dynamic, 1> draws_;

  std::vector<Bank> banks_;
  Eigen::Matrix<unsigned char, Eigen::Dynamic, 1> ram_;
  Line units_;  ///< Of the latest row, and then its outputs.
  Line errors_;
  SumLine backs_;  ///< What has flowed back to each unit.
  SumLine sums_;
  SumLine gains_;
  std::vector<int> blamed_;
  std::size_t blamed_count_ = 0;
  std::uint64_t saturations_ = 0;
};

std::unique_ptr<Array> make_array(const std::optional<Formats>& formats, const Shape& shape,
                                  bool hinge, ArrayDevices* devices) {
  if (!formats) return std::make_unique<WordArray<FloatWords>>(FloatWords(), shape, hinge);
  return std::make_unique<WordArray<ChipWords>>(ChipWords(*formats, devices), shape, hinge);
}

}  // namespace cascore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cascore {

HWY_EXPORT(make_array);

std::unique_ptr<Array> Array::make(const std::optional<Formats>& formats, const Shape& shape,
                                   bool hinge, ArrayDevices* devices) {
  return HWY_DYNAMIC_DISPATCH(make_array)(formats, shape, hinge, devices);
}

}  // namespace cascore
#endif
