// How the kernels round and limit. Highway compiles this file once for each instruction set.
#if defined(CASCORE_SIMD_GRIDS) == defined(HWY_TARGET_TOGGLE)
#ifdef CASCORE_SIMD_GRIDS
#undef CASCORE_SIMD_GRIDS
#else
#define CASCORE_SIMD_GRIDS
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "hwy/contrib/math/math-inl.h"
#include "sw/learn/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace cascore::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Highway's tanh takes three times as long as this one, which is within 3e-7 of it: Lambert's
/// continued fraction to seven terms gives p / q for half the sum, and the doubling formula then
/// squares the error where it is largest.
HWY_INLINE hn::Vec<hn::ScalableTag<float>> smooth_tanh(hn::Vec<hn::ScalableTag<float>> sum) {
  const hn::ScalableTag<float> tag;
  const auto x = hn::Clamp(sum * hn::Set(tag, 0.5F), hn::Set(tag, -5.0F), hn::Set(tag, 5.0F));
  const auto z = x * x;
  const auto p = x * hn::MulAdd(hn::MulAdd(z + hn::Set(tag, 378.0F), z, hn::Set(tag, 17325.0F)), z,
                                hn::Set(tag, 135135.0F));
  const auto q = hn::MulAdd(hn::MulAdd(hn::MulAdd(hn::Set(tag, 28.0F), z, hn::Set(tag, 3150.0F)), z,
                                       hn::Set(tag, 62370.0F)),
                            z, hn::Set(tag, 135135.0F));
  // p^2 + q^2, written so that rounding cannot take the result past 1.
  const auto twice = (p + p) * q;
  const auto gap = q - hn::Abs(p);
  return twice / hn::MulAdd(gap, gap, hn::Abs(twice));
}
HWY_INLINE hn::Vec<hn::ScalableTag<double>> smooth_tanh(hn::Vec<hn::ScalableTag<double>> sum) {
  return hn::Tanh(hn::ScalableTag<double>(), sum);
}

/// Turns sums into tanh(gain * sum) * gain, and gives the slopes.
template <typename Real>
HWY_INLINE void scaled_tanh(Real gain, int rows, Real* values, Real* slopes) {
  const hn::ScalableTag<Real> tag;
  for (int row = 0; row < rows; row += hn::MaxLanes(tag)) {
    const auto value =
        smooth_tanh(hn::Load(tag, values + row) * hn::Set(tag, gain)) * hn::Set(tag, gain);
    hn::Store(value, tag, values + row);
    hn::Store(hn::NegMulAdd(value, value, hn::Set(tag, gain * gain)), tag, slopes + row);
  }
}

/// Floating point: nothing is rounded or limited. ChipGrid documents the members.
template <typename Real>
class NoGrid {
 public:
  using Scalar = Real;
  using Tag = hn::ScalableTag<Scalar>;
  using Vector = hn::Vec<Tag>;

  NoGrid(Format /*value*/, std::uint64_t& /*saturations*/) {}

  static HWY_INLINE Vector round(Vector sum) { return sum; }
  static HWY_INLINE Vector limit(Vector value) { return value; }

  static void tanh(const TanhTable& /*table*/, int rows, Scalar* values, Scalar* slopes) {
    scaled_tanh<Real>(1, rows, values, slopes);
  }
};

/// A chip's value format, for the length of one kernel. Its numbers are doubles on that grid.
class ChipGrid {
 public:
  using Scalar = double;
  using Tag = hn::ScalableTag<Scalar>;
  using Vector = hn::Vec<Tag>;

  HWY_INLINE ChipGrid(Format value, std::uint64_t& saturations)
      : scale_(hn::Set(Tag(), value.scale())),
        lsb_(hn::Set(Tag(), value.lsb())),
        lowest_(hn::Set(Tag(), value.lowest())),
        highest_(hn::Set(Tag(), value.highest())),
        tally_(hn::Zero(Counts())),
        saturations_(saturations) {}
  ChipGrid(const ChipGrid&) = delete;
  ChipGrid& operator=(const ChipGrid&) = delete;
  HWY_INLINE ~ChipGrid() { saturations_ += hn::GetLane(hn::SumOfLanes(Counts(), tally_)); }

  /// Rounds a sum of products to the grid; a tie goes up.
  [[nodiscard]] HWY_INLINE Vector round(Vector sum) const {
    return hn::Floor(hn::MulAdd(sum, scale_, hn::Set(Tag(), 0.5))) * lsb_;
  }

  /// Limits rounded values to the format, and counts each one that it changed.
  HWY_INLINE Vector limit(Vector value) {
    const Vector limited = hn::Clamp(value, lowest_, highest_);
    tally_ -= hn::BitCast(Counts(), hn::VecFromMask(Tag(), limited != value));
    return limited;
  }

  /// Looks up sums that are not yet rounded. Plain loads do that, since gathers are slow on many
  /// CPUs.
  void tanh(const TanhTable& table, int rows, Scalar* values, Scalar* slopes) const {
    const hn::Rebind<std::int32_t, Tag> indices;
    const auto entries = static_cast<double>(table.entries.size());
    const Vector per_unit = hn::Set(Tag(), entries / 2 / TanhTable::kRange);
    const Vector origin =
        hn::MulAdd(lsb_ * hn::Set(Tag(), 0.5), per_unit, hn::Set(Tag(), entries / 2));
    HWY_ALIGN std::array<std::int32_t, kBlockRows> places;
    for (int row = 0; row < rows; row += hn::MaxLanes(Tag())) {
      const Vector place = hn::Clamp(hn::MulAdd(hn::Load(Tag(), values + row), per_unit, origin),
                                     hn::Zero(Tag()), hn::Set(Tag(), entries - 1));
      hn::Store(hn::DemoteTo(indices, place), indices, &places[row]);
    }
    const TanhTable::Entry* first = table.entries.data();
    for (int row = 0; row < rows; ++row) {
      const TanhTable::Entry entry = first[places[row]];
      values[row] = entry.value;
      slopes[row] = entry.slope;
    }
  }

 private:
  using Counts = hn::RebindToSigned<Tag>;

  Vector scale_;
  Vector lsb_;
  Vector lowest_;
  Vector highest_;
  hn::Vec<Counts> tally_;
  std::uint64_t& saturations_;
};

}  // namespace cascore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
