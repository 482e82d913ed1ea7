#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sw/learn/formats.h"
#include "sw/learn/growth.h"
#include "sw/learn/samples.h"
#include "sw/learn/shared_weights.h"

namespace cascore {

/// A learned cascade. Its units are numbered: the bias, the inputs, then the hidden neurons.
struct Network {
  int inputs = 0;
  /// For each tanh neuron, its weights from the leading units.
  std::vector<Eigen::VectorXd> hidden;
  /// The weights of the linear outputs: a row for each unit, a column for each output.
  Eigen::MatrixXd outputs;
  /// The chip arithmetic that the net was learned in, and is evaluated in; none for float.
  std::optional<Formats> formats;
};

/// Collects the best net of a run from its weight table.
Network read_network(SharedWeights& table, const TableMap& map, const BestNet& best,
                     std::span<const Recruit> recruits, const std::optional<Formats>& formats);

/// The outputs for each row of scaled inputs. With formats they are the chip's, bit for bit.
RowMatrix evaluate(const Network& network, const RowMatrix& inputs);

/// A digest (64-bit FNV-1a) of the net's structure and of every weight.
std::uint64_t weights_hash(const Network& network);

}  // namespace cascore
