#pragma once

#include <Eigen/Core>
#include <cstddef>

namespace cascore {

/// The passes take rows a block at a time, and hold each word of a block as a column. SIMD vectors
/// then run along the rows, so they are full however few outputs or candidates there are. The
/// length is a multiple of three and of five of the widest vectors.
inline constexpr int kBlockRows = 240;

/// Columns of a block, one after the other. Beyond the rows in use they hold zeros, up to the end
/// of the last vector, so those places add nothing to any sum.
template <typename Scalar>
using Columns = Eigen::Matrix<Scalar, kBlockRows, Eigen::Dynamic>;

template <typename Scalar>
Scalar* column(Scalar* columns, std::ptrdiff_t index) {
  return columns + index * kBlockRows;
}

/// Makes room for so many columns, keeping what is there.
template <typename Scalar>
Scalar* with_room(Columns<Scalar>& columns, Eigen::Index count) {
  if (count > columns.cols()) {
    columns.conservativeResizeLike(Columns<Scalar>::Zero(kBlockRows, count));
  }
  return columns.data();
}

/// A number for each of some units and each of some neurons.
template <typename Scalar>
struct Links {
  Scalar* data = nullptr;
  int units = 0;
  int neurons = 0;
  std::ptrdiff_t unit_stride = 1;
  std::ptrdiff_t neuron_stride = 0;

  Scalar& operator()(int unit, int neuron) const {
    return data[unit * unit_stride + neuron * neuron_stride];
  }
};

}  // namespace cascore
