#include "sw/learn/kernels.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sw/learn/activation.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sw/learn/simd/kernels.cpp"
#include <hwy/foreach_target.h>

#include "sw/learn/simd/grids-inl.h"
#include "sw/learn/simd/products-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cascore::HWY_NAMESPACE {

template <typename Grid, typename Scalar = Grid::Scalar>
class GridKernels final : public Kernels<Scalar> {
 public:
  explicit GridKernels(Format value = {}, TanhTable table = {})
      : value_(value), table_(std::move(table)) {}

  void weigh(const float* units, Links<const Scalar> weights, int rows,
             Scalar* sums) const override {
    Products<Scalar, float>::weigh(units, weights, rows, sums);
  }
  void weigh_values(const Scalar* units, Links<const Scalar> weights, int rows,
                    Scalar* sums) const override {
    Products<Scalar, Scalar>::weigh(units, weights, rows, sums);
  }
  void add_products(const float* units, const Scalar* factors, int rows,
                    Links<double> sums) const override {
    Products<Scalar, float>::add_products(units, factors, rows, sums);
  }
  [[nodiscard]] double dot(const Scalar* left, const Scalar* right, int rows) const override {
    double sum = 0;
    Products<Scalar, Scalar>::template add_tile<1, 1>(left, right, rows, {&sum, 1, 1}, 0);
    return sum;
  }

  void activate(Function function, int rows, Scalar* values, Scalar* slopes,
                std::uint64_t& saturations) const override {
    switch (function) {
      case Function::kLinear:
        settle(rows, values, saturations);
        std::fill_n(slopes, padded(rows), 1);
        break;
      case Function::kTanh:
        Grid(value_, saturations).tanh(table_, rows, values, slopes);
        break;
      case Function::kSigmoid:
        scaled_tanh<Scalar>(0.5, rows, values, slopes);
        break;
      case Function::kRelu:
        rectify(rows, values, slopes, saturations);
        break;
      case Function::kGaussian:
        gaussian(rows, values, slopes);
        break;
      default:
        for (int row = 0; row < rows; ++row) {
          std::tie(values[row], slopes[row]) = imported_function(function, values[row]);
        }
    }
    clear_spare_rows(rows, values);
  }

  void settle(int rows, Scalar* values, std::uint64_t& saturations) const override {
    Grid grid(value_, saturations);
    for (int row = 0; row < rows; row += kLanes) {
      store(grid.limit(grid.round(load(values + row))), values + row);
    }
  }

  void pass_back(const Scalar* slopes, int rows, Scalar* deltas,
                 std::uint64_t& saturations) const override {
    Grid grid(value_, saturations);
    for (int row = 0; row < rows; row += kLanes) {
      const Vector back = grid.limit(grid.round(load(deltas + row)));
      store(grid.round(back * load(slopes + row)), deltas + row);
    }
  }

  void digitise(double range, int levels, int rows, Scalar* values) const override {
    for (int row = 0; row < rows; row += kLanes) {
      const Vector level = hn::Floor(hn::MulAdd(load(values + row), all(levels / range), all(0.5)));
      store(hn::Clamp(level, all(-levels), all(levels - 1)) * all(range / levels), values + row);
    }
  }

  ErrorSums compare(const float* targets, bool hinge, int rows, Scalar* errors,
                    std::uint64_t& saturations) const override {
    Grid grid(value_, saturations);
    Vector squares = all(0);
    Vector worst = all(0);
    for (int row = 0; row < rows; row += kLanes) {
      const Vector target = load(targets + row);
      Vector error = grid.limit(load(errors + row) - target);
      if (hinge) error = short_of(target, error);
      squares = hn::MulAdd(error, error, squares);
      worst = hn::Max(worst, hn::Abs(error));
      store(error, errors + row);
    }
    return {total(Tag(), squares), hn::GetLane(hn::MaxOfLanes(Tag(), worst))};
  }

  ErrorSums try_share(const float* residuals, const float* targets, const Scalar* values,
                      Scalar weight, int rows, Scalar* backs,
                      std::uint64_t& saturations) const override {
    Grid grid(value_, saturations);
    Vector squares = all(0);
    Vector product = all(0);
    for (int row = 0; row < rows; row += kLanes) {
      const Vector value = load(values + row);
      Vector error = grid.limit(grid.round(hn::MulAdd(all(weight), value, load(residuals + row))));
      if (targets != nullptr) error = short_of(load(targets + row), error);
      store(hn::MulAdd(error, all(weight), load(backs + row)), backs + row);
      product = hn::MulAdd(error, value, product);
      squares = hn::MulAdd(error, error, squares);
    }
    return {.squares = total(Tag(), squares), .product = total(Tag(), product)};
  }

 private:
  using Tag = Grid::Tag;
  using Vector = Grid::Vector;
  static constexpr int kLanes = hn::MaxLanes(Tag());

  static HWY_INLINE Vector all(double value) { return hn::Set(Tag(), static_cast<Scalar>(value)); }
  template <typename Stored>
  static HWY_INLINE Vector load(const Stored* words) {
    return load_as(Tag(), words);
  }
  static HWY_INLINE void store(Vector vector, Scalar* words) { hn::Store(vector, Tag(), words); }

  static int padded(int rows) { return (rows + kLanes - 1) / kLanes * kLanes; }
  static void clear_spare_rows(int rows, Scalar* values) {
    if (rows % kLanes == 0) return;
    Scalar* last = values + padded(rows) - kLanes;
    store(hn::IfThenElseZero(hn::FirstN(Tag(), rows % kLanes), load(last)), last);
  }

  /// The part of an error that falls short of its target.
  static HWY_INLINE Vector short_of(Vector target, Vector error) {
    const Vector side = hn::And(target, hn::SignBit(Tag()));
    return hn::Xor(hn::Min(hn::Xor(error, side), all(0)), side);
  }

  void rectify(int rows, Scalar* values, Scalar* slopes, std::uint64_t& saturations) const {
    Grid grid(value_, saturations);
    for (int row = 0; row < rows; row += kLanes) {
      const Vector sum = grid.round(load(values + row));
      store(hn::IfThenZeroElse(sum < all(0), all(1)), slopes + row);
      store(grid.limit(hn::Max(sum, all(0))), values + row);
    }
  }

  static void gaussian(int rows, Scalar* values, Scalar* slopes) {
    for (int row = 0; row < rows; row += kLanes) {
      const Vector sum = load(values + row);
      // The floor keeps far-off rows clear of subnormal numbers, which are slow.
      const Vector value = hn::Exp(Tag(), hn::Max(sum * sum * all(-0.5), all(-30)));
      store(value, values + row);
      store(hn::Neg(sum * value), slopes + row);
    }
  }

  Format value_;
  TanhTable table_;
};

std::shared_ptr<const Kernels<float>> make_single() {
  return std::make_shared<GridKernels<NoGrid<float>>>();
}
std::shared_ptr<const Kernels<double>> make_double() {
  return std::make_shared<GridKernels<NoGrid<double>>>();
}
std::shared_ptr<const Kernels<double>> make_chip(Format value, const TanhTable& table) {
  return std::make_shared<GridKernels<ChipGrid>>(value, table);
}

}  // namespace cascore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cascore {

HWY_EXPORT(make_single);
HWY_EXPORT(make_double);
HWY_EXPORT(make_chip);

template <>
std::shared_ptr<const Kernels<float>> float_kernels<float>() {
  return HWY_DYNAMIC_DISPATCH(make_single)();
}
template <>
std::shared_ptr<const Kernels<double>> float_kernels<double>() {
  return HWY_DYNAMIC_DISPATCH(make_double)();
}
std::shared_ptr<const Kernels<double>> chip_kernels(Format value, const TanhTable& table) {
  return HWY_DYNAMIC_DISPATCH(make_chip)(value, table);
}

}  // namespace cascore
#endif
