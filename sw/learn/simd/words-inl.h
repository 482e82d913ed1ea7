// The two arithmetics of the array. Highway compiles this file once for each instruction set.
#if defined(CASCORE_SIMD_WORDS) == defined(HWY_TARGET_TOGGLE)
#ifdef CASCORE_SIMD_WORDS
#undef CASCORE_SIMD_WORDS
#else
#define CASCORE_SIMD_WORDS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/simd/grids-inl.h"
#include "sw/learn/whole_net/array.h"

HWY_BEFORE_NAMESPACE();
namespace cascore::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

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

inline constexpr int kNoiseLanes = hn::MaxLanes(hn::ScalableTag<std::int16_t>());

/// Gives the random numbers of so many places, from `first` on, in whole vectors.
/// RTL twin: cascore_net_pkg::draw.
HWY_INLINE void draw(std::uint32_t key, int first, int count, std::int16_t* numbers) {
  const hn::ScalableTag<std::uint16_t> tag;
  auto* draws = reinterpret_cast<std::uint16_t*>(numbers);
  const auto high = hn::Set(tag, static_cast<std::uint16_t>(key >> 16U));
  for (int place = 0; place < count; place += kNoiseLanes) {
    auto bits = hn::Iota(tag, 0) + hn::Set(tag, static_cast<std::uint16_t>(key + first + place));
    bits = bits + hn::ShiftLeft<5>(bits);
    bits = hn::Xor(bits, hn::ShiftRight<7>(bits));
    bits = bits + hn::ShiftLeft<2>(bits) + high;
    bits = hn::Xor(bits, hn::ShiftRight<7>(bits));
    hn::Store(bits + hn::ShiftLeft<7>(bits), tag, draws + place);
  }
}

// A weight's change for one row is its unit times its neuron's gain: the step times the delta.

/// The array in floating point. ChipWords documents the members.
class FloatWords {
 public:
  using Word = float;
  using Sum = float;
  using Words = hn::ScalableTag<Word>;
  using Sums = hn::ScalableTag<Sum>;
  using WordVector = hn::Vec<Words>;
  using SumVector = hn::Vec<Sums>;
  static constexpr bool kIsExact = false;
  static constexpr Sum kFullSlope = 1;

  static Word to_word(double value) { return static_cast<Word>(value); }
  static double to_real(Word word) { return word; }
  static void from_codes(std::span<const std::int16_t> codes, Word* words) {
    std::ranges::copy(codes, words);
  }
  static void split(double master, Word& weight, Word& /*remainder*/) { weight = to_word(master); }
  static double join(Word weight, Word /*remainder*/) { return weight; }
  static int code(Word /*weight*/, Word /*remainder*/) { return 0; }
  static void shrink(double part, int count, Word* weights, Word* /*remainders*/) {
    const auto kept = static_cast<float>(1 - part);
    for (int index = 0; index < count; ++index) {
      weights[index] = std::abs(weights[index]) > kNegligible ? weights[index] * kept : 0;
    }
  }
  static void pull(double size, int count, Word* weights, Word* /*remainders*/) {
    const auto change = static_cast<float>(size);
    for (int index = 0; index < count; ++index) {
      weights[index] += weights[index] < 0 ? change : -change;
    }
  }
  static Word reach_of(const Noise& noise) { return to_word(noise.reach); }

  static HWY_INLINE WordVector with_noise(WordVector values, const std::int16_t* noise,
                                          WordVector reach) {
    return hn::MulAdd(widen(noise) * hn::Set(Words(), 0x1p-15F), reach, values);
  }
  static HWY_INLINE SumVector widen(const std::int16_t* noise) {
    return hn::ConvertTo(Sums(), hn::PromoteTo(hn::RebindToSigned<Sums>(),
                                               hn::LoadU(hn::Rebind<std::int16_t, Sums>(), noise)));
  }
  static HWY_INLINE SumVector boosted(SumVector values, int dropout) {
    return values * hn::Set(Sums(), 1 + static_cast<float>(dropout) / Noise::kKeptNeurons);
  }

  static HWY_INLINE SumVector add_products(WordVector weights, WordVector units, SumVector sums) {
    return hn::MulAdd(weights, units, sums);
  }
  static HWY_INLINE SumVector add_squares(WordVector units, SumVector sums) {
    return hn::MulAdd(units, units, sums);
  }
  static int length_shift(Sum squares) { return std::ilogb(squares) + 1; }

  static HWY_INLINE SumVector round(SumVector sums) { return sums; }
  static HWY_INLINE SumVector highest() { return hn::Set(Sums(), HUGE_VALF); }
  static HWY_INLINE void store(SumVector values, Word* words) { hn::StoreU(values, Sums(), words); }
  static void tanh(int count, Sum* values, Sum* slopes) {
    scaled_tanh<float>(1, count, values, slopes);
  }
  static Word limit(Sum value, std::uint64_t& /*saturations*/) { return value; }
  static Sum delta_of(Word error, int shift) {
    return std::clamp(error * static_cast<float>(Format{0, shift}.lsb()), -1.0F, 1.0F);
  }

  static HWY_INLINE SumVector add_back(const Word* weights, Sum delta, SumVector backs) {
    return hn::MulAdd(hn::LoadU(Sums(), weights), hn::Set(Sums(), delta), backs);
  }
  static HWY_INLINE SumVector deltas(SumVector backs, SumVector slopes) {
    return hn::Clamp(backs, hn::Set(Sums(), -1), hn::Set(Sums(), 1)) * slopes;
  }
  static HWY_INLINE SumVector gains(SumVector deltas, int shift, bool has_headroom) {
    const SumVector largest = hn::Set(Sums(), has_headroom ? 0x1p-2F : 0x1p-6F);
    const auto step = static_cast<float>(Format{0, std::min(shift, kLongestShift)}.lsb());
    return hn::Clamp(deltas * hn::Set(Sums(), -step), hn::Neg(largest), largest);
  }
  static HWY_INLINE void move(WordVector gain, WordVector units, Word* weights,
                              Word* /*remainders*/) {
    hn::Store(hn::MulAdd(gain, units, hn::Load(Words(), weights)), Words(), weights);
  }

 private:
  /// These keep weights and gains clear of subnormal numbers, which are slow.
  static constexpr float kNegligible = 0x1p-40F;
  static constexpr int kLongestShift = 60;
};

/// The array in a chip's arithmetic. Values and weights stand at the top of 16-bit words, whatever
/// their formats. The rest of a master weight is its remainder, in a word of its own.
class ChipWords {
 public:
  using Word = std::int16_t;
  using Sum = std::int32_t;
  using Words = hn::ScalableTag<Word>;
  using Sums = hn::ScalableTag<Sum>;
  using WordVector = hn::Vec<Words>;
  using SumVector = hn::Vec<Sums>;
  static constexpr bool kIsExact = true;
  /// Deltas and slopes have this many fraction bits, and are at most 1.
  static constexpr int kDeltaFraction = 14;
  static constexpr Sum kFullSlope = 1 << kDeltaFraction;

  ChipWords(const Formats& formats, ArrayDevices* devices)
      : value_(formats.value),
        master_(formats.master()),
        spare_bits_(kWordBits - value_.bits),
        word_{kWordBits, value_.fraction + spare_bits_},
        weight_fraction_(master_.fraction - kRemainderBits),
        seen_bits_(static_cast<Word>(-1 << (kWordBits - formats.forward_weight_bits))),
        table_(activation_table(formats)),
        devices_(devices) {}

  [[nodiscard]] Word to_word(double value) const {
    return static_cast<Word>(static_cast<int>(value_.nearest_code(value)) << spare_bits_);
  }
  [[nodiscard]] double to_real(Word word) const { return word * word_.lsb(); }
  void from_codes(std::span<const std::int16_t> codes, Word* words) const {
    const auto factor = static_cast<Word>(1 << spare_bits_);
    for (const std::int16_t code : codes) *words++ = static_cast<Word>(code * factor);
  }
  void split(double master, Word& weight, Word& remainder) const {
    const auto code = static_cast<int>(master_.code(master_.floor(master_.saturate(master))));
    weight = static_cast<Word>(code >> kRemainderBits);
    remainder = static_cast<Word>(code & kRemainderMask);
  }
  [[nodiscard]] double join(Word weight, Word remainder) const {
    return code(weight, remainder) * master_.lsb();
  }
  static int code(Word weight, Word remainder) { return (weight << kRemainderBits) + remainder; }
  /// Decay is a move whose unit is the weight itself, or its sign.
  void shrink(double part, int count, Word* weights, Word* remainders) const {
    const auto gain = static_cast<Sum>(-Decay::kFormat.code(part));
    for (int index = 0; index < count; ++index) {
      move_far(gain, seen(weights[index]), weights[index], remainders[index]);
    }
  }
  void pull(double size, int count, Word* weights, Word* remainders) const {
    const auto gain = static_cast<Sum>(-Decay::kFormat.code(size));
    const int one = 1 << weight_fraction_;
    for (int index = 0; index < count; ++index) {
      move_far(gain, weights[index] < 0 ? -one : one, weights[index], remainders[index]);
    }
  }
  [[nodiscard]] Word reach_of(const Noise& noise) const {
    return to_word(value_.floor(noise.reach));
  }

  [[nodiscard]] HWY_INLINE WordVector with_noise(WordVector values, const std::int16_t* noise,
                                                 WordVector reach) const {
    const WordVector change = hn::MulFixedPoint15(hn::Load(Words(), noise), reach);
    return hn::And(hn::SaturatedAdd(values, change), all_words(-1 << spare_bits_));
  }

  static HWY_INLINE SumVector widen(const Word* words) {
    return hn::PromoteTo(Sums(), hn::LoadU(hn::Rebind<Word, Sums>(), words));
  }
  /// Makes up for the neurons that dropout silences.
  [[nodiscard]] HWY_INLINE SumVector boosted(SumVector values, int dropout) const {
    static_assert(Noise::kKeptNeurons == 1 << 4);
    const SumVector more = values + hn::ShiftRight<4>(values * all(dropout));
    return hn::Clamp(hn::And(more, all(-1 << spare_bits_)), all(INT16_MIN), highest());
  }

  /// What a multiplier sees of a weight.
  [[nodiscard]] Word seen(Word weight) const { return static_cast<Word>(weight & seen_bits_); }
  /// These sums wrap, so a total is exact if it fits.
  [[nodiscard]] HWY_INLINE SumVector add_products(WordVector weights, WordVector units,
                                                  SumVector sums) const {
    return multiply_add(hn::And(weights, all_words(seen_bits_)), units, sums);
  }
  /// A row's squared length is taken from the high bits of its units.
  static constexpr int kLengthShift = 5;
  static HWY_INLINE SumVector add_squares(WordVector units, SumVector sums) {
    const WordVector high = hn::ShiftRight<kLengthShift>(units);
    return multiply_add(high, high, sums);
  }
  /// The exponent of the power of two above that length: a leading-one detector.
  [[nodiscard]] int length_shift(Sum squares) const {
    return std::bit_width(static_cast<unsigned>(squares)) - 2 * (word_.fraction - kLengthShift);
  }

  /// Rounds weighted sums to the value format's grid, as words that may be too large.
  [[nodiscard]] HWY_INLINE SumVector round(SumVector sums) const {
    const SumVector halves = hn::ShiftRightSame(sums, weight_fraction_ + spare_bits_ - 1);
    return hn::ShiftLeftSame(hn::ShiftRight<1>(halves + all(1)), spare_bits_);
  }
  /// The same for one sum of any size. Far beyond the value format, it only stays beyond.
  [[nodiscard]] Sum round_long(std::int64_t sum) const {
    const std::int64_t word =
        ((sum >> (weight_fraction_ + spare_bits_ - 1)) + 1) >> 1 << spare_bits_;
    return static_cast<Sum>(std::clamp<std::int64_t>(word, -(1 << 30), 1 << 30));
  }

  [[nodiscard]] bool has_devices() const { return devices_ != nullptr; }
  /// A layer's rounded sums as the devices make them. `weights` has a column for each neuron.
  template <typename Weights>
  HWY_NOINLINE void weigh_on_devices(int layer, Function function, const Weights& weights,
                                     const Word* units, Sum* sums) const {
    const double weight_lsb = Format{0, weight_fraction_}.lsb();
    const Eigen::Index fan_in = weights.rows();
    Eigen::ArrayXd values(fan_in);
    Eigen::ArrayXd set(fan_in);
    Eigen::ArrayXd signals(weights.cols());
    for (Eigen::Index unit = 0; unit < fan_in; ++unit) values[unit] = to_real(units[unit]);
    for (int neuron = 0; neuron < signals.size(); ++neuron) {
      const Word* line = weights.col(neuron).data();
      for (Eigen::Index unit = 0; unit < fan_in; ++unit) set[unit] = seen(line[unit]) * weight_lsb;
      signals[neuron] = devices_->weigh(layer, neuron, set, values);
    }
    devices_->read_sums(function, signals);
    for (const double signal : signals) {
      const double products = std::floor(signal * word_.scale() / weight_lsb);
      *sums++ = round_long(static_cast<std::int64_t>(std::clamp(products, -0x1p60, 0x1p60)));
    }
  }

  [[nodiscard]] HWY_INLINE SumVector highest() const { return all(highest_word()); }
  static HWY_INLINE void store(SumVector values, Word* words) {
    const hn::Rebind<Word, Sums> narrow;
    hn::StoreU(hn::DemoteTo(narrow, values), narrow, words);
  }
  /// Turns rounded sums into values, and gives the slopes.
  void tanh(int count, Sum* values, Sum* slopes) const {
    const auto entries = static_cast<double>(table_.entries.size());
    const double per_word = word_.lsb() * entries / 2 / TanhTable::kRange;
    for (int index = 0; index < count; ++index) {
      const double place = std::clamp(values[index] * per_word + entries / 2, 0.0, entries - 1);
      const TanhTable::Entry entry = table_.entries[static_cast<int>(place)];
      values[index] = static_cast<Sum>(entry.value * word_.scale());
      slopes[index] = static_cast<Sum>(entry.slope * kFullSlope);
    }
    if (!has_devices()) return;
    read_tanh(count, value_, 1 << spare_bits_, values);
    read_tanh(count, {kWordBits, kDeltaFraction}, 1, slopes);
  }
  [[nodiscard]] Word limit(Sum value, std::uint64_t& saturations) const {
    const Sum limited = std::clamp<Sum>(value, INT16_MIN, highest_word());
    saturations += limited != value ? 1 : 0;
    return static_cast<Word>(limited);
  }
  /// What flows back from an output, divided by 2^shift.
  [[nodiscard]] Sum delta_of(Word error, int shift) const {
    return std::clamp((error * kFullSlope) >> (word_.fraction + shift), -kFullSlope,
                      kFullSlope - 1);
  }

  /// Each product that flows back loses its low bits, so that their sum fits in any order.
  static constexpr int kBackShift = 7;
  [[nodiscard]] HWY_INLINE SumVector add_back(const Word* weights, Sum delta,
                                              SumVector backs) const {
    const SumVector product = hn::And(widen(weights), all(seen_bits_)) * all(delta);
    return backs + hn::ShiftRight<kBackShift>(product + all(1 << (kBackShift - 1)));
  }
  [[nodiscard]] HWY_INLINE SumVector deltas(SumVector backs, SumVector slopes) const {
    const int up = std::max(kBackShift - weight_fraction_, 0);
    const SumVector back = hn::Clamp(rounded_shift(backs, weight_fraction_ - kBackShift + up),
                                     all(-kFullSlope >> up), all((kFullSlope >> up) - 1));
    return rounded_shift(hn::ShiftLeftSame(back, up) * slopes, kDeltaFraction);
  }
  /// The largest gain that move() takes.
  static constexpr int kNearGain = INT16_MAX - (1 << (Formats::kMasterBits - 16));
  /// The gains for a step of 2^-shift.
  [[nodiscard]] HWY_INLINE SumVector gains(SumVector deltas, int shift, bool has_headroom) const {
    constexpr int kHeadroom = 15;
    const int largest = has_headroom ? (1 << (Decay::kFormat.bits - 1)) - 1 : INT16_MAX;
    const int fraction = master_.fraction + (kWordBits - 1) - word_.fraction;
    const int down = std::clamp(kHeadroom + kDeltaFraction - fraction + shift, 0, 31);
    return hn::Clamp(rounded_shift(hn::ShiftLeft<kHeadroom>(hn::Neg(deltas)), down), all(~largest),
                     all(largest));
  }
  /// Adds the gain times each unit, rounded to the master format, to a neuron's weights.
  static HWY_INLINE void move(WordVector gain, WordVector units, Word* weights, Word* remainders) {
    const WordVector low = hn::Load(Words(), remainders) + hn::MulFixedPoint15(gain, units);
    hn::Store(hn::And(low, all_words(kRemainderMask)), Words(), remainders);
    hn::Store(hn::SaturatedAdd(hn::Load(Words(), weights), hn::ShiftRight<kRemainderBits>(low)),
              Words(), weights);
  }
  /// The same for one weight, and a gain of any size.
  static HWY_INLINE void move_far(Sum gain, int unit, Word& weight, Word& remainder) {
    constexpr int kFraction = kWordBits - 1;
    const int near = gain & ((1 << kFraction) - 1);
    const int low = remainder + (gain >> kFraction) * unit +
                    ((near * unit + (1 << (kFraction - 1))) >> kFraction);
    remainder = static_cast<Word>(low & kRemainderMask);
    weight = static_cast<Word>(std::clamp(weight + (low >> kRemainderBits), INT16_MIN, INT16_MAX));
  }
  /// A bound on how far move() takes a weight for each unit of length, both in words.
  static double largest_move(Sum gain) { return gain * 0x1p-15 / (1 << kRemainderBits); }

 private:
  static constexpr int kWordBits = 16;
  static constexpr int kRemainderBits = Formats::kMasterBits - kWordBits;
  static constexpr int kRemainderMask = (1 << kRemainderBits) - 1;

  static HWY_INLINE SumVector all(Sum value) { return hn::Set(Sums(), value); }
  static HWY_INLINE WordVector all_words(int value) {
    return hn::Set(Words(), static_cast<Word>(value));
  }
  static HWY_INLINE SumVector rounded_shift(SumVector values, int shift) {
    return hn::ShiftRightSame(values + all(static_cast<Sum>((1U << shift) >> 1U)), shift);
  }
  static HWY_INLINE SumVector multiply_add(WordVector left, WordVector right, SumVector sums) {
    SumVector rest = all(0);
    const SumVector most = hn::ReorderWidenMulAccumulate(Sums(), left, right, sums, rest);
    return most + rest;
  }
  /// Takes signals through the devices' converters. Each is a code of the format, times `factor`.
  HWY_NOINLINE void read_tanh(int count, const Format& format, int factor, Sum* words) const {
    Eigen::ArrayXd signals(count);
    for (int index = 0; index < count; ++index)
      signals[index] = words[index] * format.lsb() / factor;
    devices_->read_tanh(signals);
    for (const double signal : signals)
      *words++ = static_cast<Sum>(format.nearest_code(signal)) * factor;
  }
  [[nodiscard]] Sum highest_word() const { return (1 << (kWordBits - 1)) - (1 << spare_bits_); }

  Format value_;
  Format master_;
  int spare_bits_;
  Format word_;
  int weight_fraction_;
  Word seen_bits_;
  TanhTable table_;
  ArrayDevices* devices_;
};

}  // namespace cascore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
