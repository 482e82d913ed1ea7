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
#include "sw/learn/whole_net/pace.h"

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

/// A column whose scale follows a stream. See ColumnRanges.
struct ColumnRange {
  static constexpr int kMostWidenings = 40;

  bool is_target = false;
  int column = 0;            ///< Among the net's inputs or outputs.
  bool is_constant = false;  ///< It has only been `least` so far, and its scale is still open.
  int shift = 0;             ///< The net takes the column divided by 2^shift.
  int widenings = 0;
  int strain = 0;
  int misses = 0;  ///< Answers that were worse than 0, while the strain has been negative.
  /// Of 0 and the values that have been learned. Like the next, they are on the net's scale.
  float least = 0;
  float greatest = 0;
  float last_beyond = 0;  ///< The latest value that had to be clamped.
};

/// What whole-net descent keeps from one stream to the next. evaluate() does not use it.
struct StreamState {
  double step = 0;  ///< Of the latest stream, like `decay`; 0 before the first.
  double decay = 0;
  /// On a chip, the low bits of each master weight: those of each neuron, and then each output.
  std::vector<std::int32_t> remainders{};
  std::vector<ColumnRange> ranges{};
  Pace pace{};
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
  /// Present in a net that whole-net descent has learned or adapted.
  std::optional<StreamState> streamed{};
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
