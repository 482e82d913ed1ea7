#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sw/learn/formats.h"
#include "sw/learn/parameters.h"
#include "sw/learn/samples.h"

namespace cascore {

struct Source;

/// What a cascade recruited: a single neuron, or a whole source network.
struct Hidden {
  /// A row for each of the leading units. A neuron has one column; a source has one for each of
  /// its inputs.
  Eigen::MatrixXd weights;
  Function function = Function::kTanh;  ///< Of a single neuron.
  std::shared_ptr<const Source> source{};
  /// Its place in the pool that it came from. On an analog die, that decides its devices.
  int candidate = 0;

  /// The units that it adds to the net.
  [[nodiscard]] int width() const;
};

/// A learned cascade. Its units are numbered: the bias, the inputs, then the values of each
/// recruit.
struct Network {
  int inputs = 0;
  std::vector<Hidden> hidden{};
  /// A row for each unit, and a column for each output.
  Eigen::MatrixXd outputs{};
  Function output_function = Function::kLinear;
  /// The chip arithmetic that the net is evaluated in; none for floating point.
  std::optional<Formats> formats{};
};

/// A frozen network inside another.
struct Source {
  std::string name;
  Network network;
};

/// Sources may hold sources down to this depth.
inline constexpr int kMaxNesting = 8;

/// 0 for a net without sources.
int nesting(const Network& network);

/// The outputs for each row of scaled inputs. With formats they are the chip's, bit for bit.
RowMatrix evaluate(const Network& network, const RowMatrix& inputs);

/// A digest (64-bit FNV-1a) of the net's structure and of every weight.
std::uint64_t weights_hash(const Network& network);

}  // namespace cascore
