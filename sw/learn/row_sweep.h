#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "sw/learn/products.h"
#include "sw/learn/rows.h"

namespace cascore {

/// Carries one group of lanes over the rows, a cache-sized block at a time. It holds what a lane
/// of the chip holds: a column of weights and a column of sums. A pass supplies the work between
/// the forward product and the gradient product. Rows of floating-point words are read in place, a
/// vector at a time, so kLanes finite words must follow their last unit.
/// RTL twin: cascore_rows_engine.
template <typename Arithmetic>
class RowSweep {
 public:
  using Scalar = typename Arithmetic::Scalar;
  using Word = typename Arithmetic::Word;
  using Vector = Lanes<Scalar>;
  using Column = LaneColumn<Scalar>;

  /// Some consecutive rows, as scalars.
  struct Block {
    Broadcast<Scalar> words;
    int first_row = 0;
    int rows = 0;
  };

  /// The lanes at work: columns `first` and up of the weights and of the sums.
  struct Group {
    int first = 0;
    int size = 0;
    Vector active = leading_lanes<Scalar>(size);
  };

  RowSweep(const Arithmetic& arithmetic, RowMap map) : arithmetic_(arithmetic), map_(map) {}

  /// Calls `work(group, block)` for every group of the columns of `sums` and every block of the
  /// rows [first_row, end_row), which need only their first `units` units. `weights` may be empty.
  /// A lane with several `inputs` interleaves their weights.
  template <typename Work>
  void run(RowView<Word> rows, int first_row, int end_row, int units,
           const Eigen::MatrixXd& weights, Eigen::MatrixXd& sums, Work work, int inputs = 1) {
    units_ = units;
    inputs_ = inputs;
    packs_ = (units + kPack - 1) / kPack;
    sums.setZero();
    const auto columns = static_cast<int>(sums.cols());
    for (int first = 0; first < columns; first += kLanes) {
      const Group group{first, std::min(kLanes, columns - first)};
      load_weights(weights, group);
      for (int chunk = first_row; chunk < end_row; chunk += kChunkRows) {
        sums_.assign(sums.rows(), Vector::Zero());
        gradients_.assign(inputs_ * packs_, Packs<Scalar>::Zero());
        for (int row = chunk; row < std::min(chunk + kChunkRows, end_row); row += kBlockRows) {
          prefetch(rows, row + kBlockRows, std::min(row + 2 * kBlockRows, end_row));
          work(group, read_block(rows, row, std::min(kBlockRows, end_row - row)));
        }
        if (!sums_.empty()) {
          for_each_incoming(gradients_, [&](int index, auto packed) { sums_[index] = packed; });
        }
        sums.middleCols(first, group.size) +=
            as_matrix(sums_).topRows(group.size).transpose().template cast<double>();
      }
    }
  }

  [[nodiscard]] const Vector& weight(int index) const { return weights_[index]; }
  [[nodiscard]] Vector& sum(int index) { return sums_[index]; }

  /// Sets each row's weighted sum of its units, for one input of the lanes.
  void forward(const Block& block, Column& results, int input = 0) const {
    PackColumn parts;
    std::fill_n(parts.begin(), block.rows, Packs<Scalar>::Zero());
    multiply_add(units_of(block), &incoming_[input * packs_], packs_, parts.data(), block.rows);
    const Scalar* part = parts.front().data();
    Scalar* result = results.front().data();
    for (int i = 0; i < block.rows * kLanes; ++i) {
      Scalar total = part[kPack * i];
      for (int word = 1; word < kPack; ++word) total += part[kPack * i + word];
      result[i] = total;
    }
  }

  /// Adds each row's delta times its units to the sums of the same weights.
  void add_gradient(const Block& block, const Column& deltas, int input = 0) {
    PackColumn factors;
    const Scalar* delta = deltas.front().data();
    Scalar* factor = factors.front().data();
    for (int i = 0; i < block.rows * kLanes; ++i) {
      for (int word = 0; word < kPack; ++word) factor[kPack * i + word] = delta[i];
    }
    multiply_add(units_of(block).transposed(), factors.data(), block.rows,
                 &gradients_[input * packs_], packs_);
  }

  /// One word of a row for each lane of the group, from `word` on; zero for idle lanes.
  [[nodiscard]] static Vector spread(const Block& block, int row, int word, const Group& group) {
    const Scalar* words = block.words.from(row, word + group.first).data;
    return Eigen::Map<const Vector>(words) * group.active;
  }

 private:
  /// Single-precision sums move into doubles this often, so that long tables lose no accuracy.
  static constexpr int kChunkRows = 32 * kBlockRows;

  static constexpr int kPack = kPackWords<Scalar>;
  using PackColumn = std::array<Packs<Scalar>, kBlockRows>;

  [[nodiscard]] Broadcast<Scalar> units_of(const Block& block) const {
    return block.words.from(0, map_.units()).in_packs();
  }

  /// Calls `each` with the index of every incoming weight, and its lanes among `packs`.
  template <typename Each>
  void for_each_incoming(std::vector<Packs<Scalar>>& packs, Each each) const {
    for (int input = 0; input < inputs_; ++input) {
      for (int unit = 0; unit < units_; ++unit) {
        each(unit * inputs_ + input, packs[input * packs_ + unit / kPack].row(unit % kPack));
      }
    }
  }

  static auto as_matrix(std::vector<Vector>& vectors) {
    using Matrix = Eigen::Matrix<Scalar, kLanes, Eigen::Dynamic>;
    return Eigen::Map<Matrix>(reinterpret_cast<Scalar*>(vectors.data()), kLanes, vectors.size());
  }

  void load_weights(const Eigen::MatrixXd& weights, const Group& group) {
    weights_.assign(weights.rows(), Vector::Zero());
    if (weights.size() == 0) return;
    as_matrix(weights_).topRows(group.size) =
        weights.middleCols(group.first, group.size).transpose().unaryExpr([this](double weight) {
          return arithmetic_.forward_weight(weight);
        });
    incoming_.assign(inputs_ * packs_, Packs<Scalar>::Zero());
    for_each_incoming(incoming_, [&](int index, auto packed) { packed = weights_[index]; });
  }

  /// The products read a block across its rows, which the CPU's own prefetcher does not follow.
  void prefetch(RowView<Word> rows, int first_row, int end_row) const {
    constexpr int kLineWords = 64 / sizeof(Word);
    for (int row = first_row; row < end_row; ++row) {
      for (int word = 0; word < map_.units() + units_; word += kLineWords)
        __builtin_prefetch(rows[row] + word);
    }
  }

  Block read_block(RowView<Word> rows, int first_row, int count) {
    if constexpr (std::is_same_v<Word, Scalar>) {
      return {{rows[first_row], rows.stride}, first_row, count};
    } else {
      const int width = map_.units() + units_;
      scalars_.resize(kBlockRows * width + kLanes);
      const Scalar lsb = arithmetic_.from_word(1);
      for (int row = 0; row < count; ++row) {
        std::transform(rows[first_row + row], rows[first_row + row] + width, &scalars_[row * width],
                       [lsb](Word word) { return word * lsb; });
      }
      return {{scalars_.data(), width}, first_row, count};
    }
  }

  const Arithmetic& arithmetic_;
  RowMap map_;
  int units_ = 0;
  int inputs_ = 1;
  int packs_ = 0;  ///< That hold the units.
  std::vector<Packs<Scalar>> incoming_;
  std::vector<Packs<Scalar>> gradients_;
  std::vector<Vector> weights_;
  std::vector<Vector> sums_;
  std::vector<Scalar> scalars_;
};

}  // namespace cascore
