#pragma once

#include <memory>

#include "sw/learn/recipe_policy.h"

namespace cascore {

/// Carries out the passes of a Schedule, on rows and a weight table that it does not own. It keeps
/// nothing from one pass to the next. `Arithmetic` is FloatArithmetic or FixedArithmetic.
/// RTL twin: cascore_dispatcher.
template <typename Arithmetic>
class Passes {
 public:
  /// Only a run that streams needs `stream`.
  Passes(const Arithmetic& arithmetic, const Pool& pool, RowBlocks& rows, SharedWeights& table,
         SampleStream* stream = nullptr);

  PassResult run(const Pass& pass);

  [[nodiscard]] const PassSums& sums() const { return path_.sums; }

 private:
  Datapath<Arithmetic> path_;
  std::unique_ptr<RecipePolicy<Arithmetic>> recipe_;
};

}  // namespace cascore
