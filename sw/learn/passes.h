#pragma once

#include "sw/learn/workbench.h"

namespace cascore {

/// Carries out the passes of a Schedule, on rows and a weight table that it does not own. It keeps
/// nothing from one pass to the next. `Arithmetic` is FloatArithmetic or FixedArithmetic.
/// RTL twin: cascore_datapath.
template <typename Arithmetic>
class Passes {
 public:
  /// Only a run that streams needs `stream`.
  Passes(const Arithmetic& arithmetic, const Pool& pool, SharedWeights& table,
         SampleStream* stream = nullptr)
      : bench_(arithmetic, pool, table, stream) {}

  /// A pass that installs or recalls needs room in the rows for the new units.
  PassResult run(const Pass& pass, RowView<typename Arithmetic::Word> rows);

  [[nodiscard]] const PassSums& sums() const { return bench_.sums; }

 private:
  Workbench<Arithmetic> bench_;
};

}  // namespace cascore
