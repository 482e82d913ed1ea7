#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

#include "sw/learn/parameters.h"
#include "sw/learn/pass.h"
#include "sw/learn/row_sweep.h"
#include "sw/learn/rows.h"
#include "sw/learn/shared_weights.h"
#include "sw/learn/table_map.h"

namespace cascore {

/// The exact sums behind the latest pass, before any is divided or reduced to a sign.
struct PassSums {
  /// Gradient sums in the shape of the weights, or the normal equations. Rows beyond that shape
  /// are scratch.
  Eigen::MatrixXd products;
  /// Squared errors: one for a net, or one for each candidate.
  std::vector<long double> errors;
};

/// Carries out the passes of a Schedule, on rows and a weight table that it does not own. It keeps
/// nothing from one pass to the next. `Arithmetic` is FloatArithmetic or FixedArithmetic.
template <typename Arithmetic>
class Passes {
 public:
  using Word = typename Arithmetic::Word;

  Passes(const Arithmetic& arithmetic, const Parameters& parameters, SharedWeights& table);
  Passes(const Passes&) = delete;
  Passes& operator=(const Passes&) = delete;

  /// An install pass needs room in the rows for one more unit.
  PassResult run(const Pass& pass, RowView<Word> rows);

  [[nodiscard]] const PassSums& sums() const { return sums_; }

 private:
  using Sweep = RowSweep<Arithmetic>;
  using Block = typename Sweep::Block;
  using Column = typename Sweep::Column;
  using Group = typename Sweep::Group;
  using Scalar = typename Sweep::Scalar;
  using Vector = typename Sweep::Vector;

  void solve(const Pass& pass);
  void descend_outputs(const Pass& pass);
  void validate(const Pass& pass);
  void store_residuals(const Pass& pass);
  void seed_pool(const Pass& pass);
  void descend_candidates(const Pass& pass);
  void install(const Pass& pass);

  /// Sweeps the output weights over some rows, and hands each block's errors to `use`.
  template <typename Use>
  void sweep_outputs(const Pass& pass, int first_row, int rows, bool hinge, Use use);
  /// Back-propagates a block through a group of candidates.
  template <bool Scored>
  void train_candidates(const Block& block, int fan_in);
  /// Updates the loaded weights from the sums; rows from `first_outgoing` on lead into outputs.
  void update(const Pass& pass, const Descent& descent, int first_outgoing);
  double mean(long double sum, int rows);

  Arithmetic arithmetic_;
  Parameters parameters_;
  Shape shape_;
  RowMap row_map_;
  TableMap table_map_;
  SharedWeights& table_;
  Sweep sweep_;

  RowView<Word> rows_;
  Weights weights_;
  PassSums sums_;
  PassResult result_;
  Vector saturated_;
};

}  // namespace cascore
