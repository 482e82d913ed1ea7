#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <utility>

#include "sw/learn/lanes.h"

namespace cascore {

/// A product broadcasts 64 bits of a row at a time: a pack of one double, or of two floats. So both
/// fill the widest SIMD registers.
template <typename Scalar>
inline constexpr int kPackWords = sizeof(double) / sizeof(Scalar);

/// A pack for each lane.
template <typename Scalar>
using Packs = Eigen::Array<Scalar, kPackWords<Scalar>, kLanes>;

/// A matrix of scalars that are read one at a time, or a pack at a time.
template <typename Scalar>
struct Broadcast {
  const Scalar* data = nullptr;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t column_stride = 1;

  Scalar operator()(std::ptrdiff_t row, std::ptrdiff_t column) const {
    return data[row * row_stride + column * column_stride];
  }
  [[nodiscard]] Broadcast from(std::ptrdiff_t row, std::ptrdiff_t column) const {
    return {data + row * row_stride + column * column_stride, row_stride, column_stride};
  }
  [[nodiscard]] Broadcast transposed() const { return {data, column_stride, row_stride}; }
  [[nodiscard]] Broadcast in_packs() const { return {data, row_stride, kPackWords<Scalar>}; }
};

namespace detail {

/// Adds `factors` times the pack at `words`, in every lane.
template <typename Scalar>
[[gnu::always_inline]] inline void add_product(Packs<Scalar>& sums, const Packs<Scalar>& factors,
                                               const Scalar* words) {
  double bits = 0;
  std::memcpy(&bits, words, sizeof bits);
  const Lanes<double> copies = Lanes<double>::Constant(bits);
  Packs<Scalar> packs;
  std::memcpy(packs.data(), copies.data(), sizeof packs);
  sums += factors * packs;
}

/// Keeps `Size` sums in registers for a whole inner product.
template <typename Scalar, int Size>
[[gnu::flatten]] void multiply_add_tile(const Broadcast<Scalar>& matrix,
                                        const Packs<Scalar>* vectors, int depth,
                                        Packs<Scalar>* sums) {
  [&]<int... Row>(std::integer_sequence<int, Row...>) {
    std::array<Packs<Scalar>, Size> tile{sums[Row]...};
    for (int k = 0; k < depth; ++k) {
      (add_product(tile[Row], vectors[k], matrix.from(Row, k).data), ...);
    }
    ((sums[Row] = tile[Row]), ...);
  }
  (std::make_integer_sequence<int, Size>{});
}

}  // namespace detail

/// sums[r] += sum over k < depth of the pack at matrix(r, k) times vectors[k], for r < count.
/// It serves the forward pass and, on the transposed rows, the gradient. Eigen's general product
/// spends most of its time packing at this width.
template <typename Scalar>
void multiply_add(const Broadcast<Scalar>& matrix, const Packs<Scalar>* vectors, int depth,
                  Packs<Scalar>* sums, int count) {
  constexpr int kRegisters = sizeof(Packs<Scalar>) / std::max(EIGEN_IDEAL_MAX_ALIGN_BYTES, 16);
  constexpr int kTile = std::clamp(12 / kRegisters, 1, 8);
  static constexpr auto kKernels = []<int... Size>(std::integer_sequence<int, Size...>) {
    return std::array{&detail::multiply_add_tile<Scalar, Size + 1>...};
  }
  (std::make_integer_sequence<int, kTile>{});

  // Tiles of even size: a small one waits on its own sums.
  for (int first = 0, tiles = (count + kTile - 1) / kTile; tiles > 0; --tiles) {
    const int size = (count - first) / tiles;
    kKernels[size - 1](matrix.from(first, 0), vectors, depth, sums + first);
    first += size;
  }
}

}  // namespace cascore
