#include "sw/learn/network.h"

#include <algorithm>
#include <bit>

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"

namespace cascore {
namespace {

/// Works on blocks of a fixed size with rows in the lanes, so that a row's outputs do not depend
/// on its neighbours or its place.
template <typename Arithmetic>
RowMatrix evaluate_in(const Arithmetic& arithmetic, const Network& network,
                      const RowMatrix& inputs) {
  using Scalar = typename Arithmetic::Scalar;
  using Vector = Lanes<Scalar>;
  constexpr Eigen::Index kBlockRows = 8 * kLanes;
  using Column = Eigen::Matrix<Scalar, kBlockRows, 1>;
  using Block = Eigen::Matrix<Scalar, kBlockRows, Eigen::Dynamic>;

  Block units = Block::Ones(kBlockRows, network.outputs.rows());
  const auto through = [&units](const auto& weights, auto function) {
    Column sums = Column::Zero();
    for (Eigen::Index unit = 0; unit < weights.size(); ++unit) {
      sums += units.col(unit) * static_cast<Scalar>(weights[unit]);
    }
    for (int row = 0; row < kBlockRows; row += kLanes) {
      auto lanes = sums.template segment<kLanes>(row);
      lanes = function(Vector(lanes));
    }
    return sums;
  };

  RowMatrix outputs(inputs.rows(), network.outputs.cols());
  Vector saturated = Vector::Zero();
  for (Eigen::Index first = 0; first < inputs.rows(); first += kBlockRows) {
    const Eigen::Index rows = std::min(kBlockRows, inputs.rows() - first);
    units.block(0, 1, rows, network.inputs) =
        inputs.middleRows(first, rows).unaryExpr([&](float input) {
          return arithmetic.from_word(arithmetic.to_word(input));
        });
    Eigen::Index unit = 1 + network.inputs;
    for (const Eigen::VectorXd& weights : network.hidden) {
      units.col(unit++) =
          through(weights, [&](const Vector& sum) { return arithmetic.activate(sum).value; });
    }
    for (Eigen::Index output = 0; output < outputs.cols(); ++output) {
      const Column values = through(network.outputs.col(output), [&](const Vector& sum) {
        return arithmetic.saturate(arithmetic.round(sum), saturated);
      });
      outputs.col(output).segment(first, rows) = values.head(rows).template cast<float>();
    }
  }
  return outputs;
}

class Fnv1a {
 public:
  void add(std::uint64_t word) {
    for (int byte = 0; byte < 8; ++byte) {
      hash_ = (hash_ ^ ((word >> (8 * byte)) & 0xffU)) * 0x100000001b3U;
    }
  }
  void add(const Eigen::MatrixXd& weights) {
    add(weights.rows());
    add(weights.cols());
    // Adding zero turns -0 into +0.
    for (const double weight : weights.reshaped()) add(std::bit_cast<std::uint64_t>(weight + 0.0));
  }
  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0xcbf29ce484222325U;
};

}  // namespace

Network read_network(SharedWeights& table, const TableMap& map, const BestNet& best,
                     std::span<const Recruit> recruits, const std::optional<Formats>& formats) {
  Network network{.inputs = map.shape.inputs, .hidden = {}, .outputs = {}, .formats = formats};
  for (int neuron = 0; neuron < best.hidden; ++neuron) {
    network.hidden.emplace_back(table.values(map.frozen(neuron, recruits[neuron].fan_in)));
  }
  network.outputs = table.values(map.outputs(best.buffer, map.shape.first_units() + best.hidden));
  return network;
}

RowMatrix evaluate(const Network& network, const RowMatrix& inputs) {
  return network.formats ? evaluate_in(FixedArithmetic(*network.formats), network, inputs)
                         : evaluate_in(FloatArithmetic<float>(), network, inputs);
}

std::uint64_t weights_hash(const Network& network) {
  Fnv1a hash;
  for (const Eigen::VectorXd& weights : network.hidden) hash.add(weights);
  hash.add(network.outputs);
  return hash.value();
}

}  // namespace cascore
