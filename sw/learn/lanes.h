#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace cascore {

/// Like the chip, the passes work on a group of outputs or candidates at once: one in each lane of
/// a SIMD vector, with the words of a row broadcast to all. Results do not depend on this width.
inline constexpr int kLanes = 8;

template <typename Scalar>
using Lanes = Eigen::Array<Scalar, kLanes, 1>;

/// 1 in the first `lanes` lanes, and 0 in the rest.
template <typename Scalar>
Lanes<Scalar> leading_lanes(int lanes) {
  return (Lanes<Scalar>::LinSpaced(0, kLanes - 1) < lanes).template cast<Scalar>();
}

/// What a neuron makes of its weighted sum.
template <typename Scalar>
struct Activation {
  Lanes<Scalar> value;
  Lanes<Scalar> slope;
};

/// A matrix of scalars that are read one at a time.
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
};

/// Every `stride`-th of some vectors.
template <typename Vector>
struct Strided {
  Vector* data = nullptr;
  std::ptrdiff_t stride = 1;

  Vector& operator[](std::ptrdiff_t index) const { return data[index * stride]; }
  [[nodiscard]] Strided from(std::ptrdiff_t index) const { return {data + index * stride, stride}; }
};

/// The rows that a pass takes at a time, and one vector for each of them.
inline constexpr int kBlockRows = 32;
template <typename Scalar>
using LaneColumn = std::array<Lanes<Scalar>, kBlockRows>;

namespace detail {

/// Keeps `Size` sums in registers for a whole inner product.
template <typename Scalar, int Size>
void multiply_add_tile(const Broadcast<Scalar>& matrix, Strided<const Lanes<Scalar>> vectors,
                       int depth, Strided<Lanes<Scalar>> sums) {
  [&]<int... Row>(std::integer_sequence<int, Row...>) {
    std::array<Lanes<Scalar>, Size> tile{sums[Row]...};
    for (int k = 0; k < depth; ++k) {
      const Lanes<Scalar>& vector = vectors[k];
      ((tile[Row] += vector * matrix(Row, k)), ...);
    }
    ((sums[Row] = tile[Row]), ...);
  }
  (std::make_integer_sequence<int, Size>{});
}

}  // namespace detail

/// sums[r] += sum over k < depth of matrix(r, k) * vectors[k], for r < count.
/// It serves the forward pass and, on the transposed rows, the gradient. Eigen's general product
/// spends most of its time packing at this width.
template <typename Scalar>
void multiply_add(const Broadcast<Scalar>& matrix, Strided<const Lanes<Scalar>> vectors, int depth,
                  Strided<Lanes<Scalar>> sums, int count) {
  constexpr int kRegisters = sizeof(Lanes<Scalar>) / std::max(EIGEN_IDEAL_MAX_ALIGN_BYTES, 16);
  constexpr int kTile = std::clamp(12 / std::max(kRegisters, 1), 1, 8);
  static constexpr auto kKernels = []<int... Size>(std::integer_sequence<int, Size...>) {
    return std::array{&detail::multiply_add_tile<Scalar, Size + 1>...};
  }
  (std::make_integer_sequence<int, kTile>{});

  for (int first = 0; first < count; first += kTile) {
    kKernels[std::min(kTile, count - first) - 1](matrix.from(first, 0), vectors, depth,
                                                 sums.from(first));
  }
}

}  // namespace cascore
