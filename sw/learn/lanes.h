#pragma once

#include <Eigen/Core>
#include <array>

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

/// The rows that a pass takes at a time, and one vector for each of them.
inline constexpr int kBlockRows = 32;
template <typename Scalar>
using LaneColumn = std::array<Lanes<Scalar>, kBlockRows>;

}  // namespace cascore
