#include "sw/learn/learner.h"

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"

namespace cascore {

template <typename Arithmetic>
Learner<Arithmetic>::Learner(const Arithmetic& arithmetic, const Job& job)
    : parameters_(job.parameters),
      passes_(arithmetic, job.parameters, table_),
      schedule_(job.parameters) {
  if constexpr (requires { arithmetic.formats(); }) formats_ = arithmetic.formats();
  reserve_units(parameters_.shape.first_units());
  write_rows(arithmetic, job, rows());
}

template <typename Arithmetic>
void Learner<Arithmetic>::step() {
  const Pass& pass = schedule_.pass();
  if (pass.kind == PassKind::kInstall) reserve_units(pass.units + 1);
  const PassResult result = passes_.run(pass, rows());
  saturations_ += result.saturations;
  schedule_.advance(result);
}

template <typename Arithmetic>
Outcome Learner<Arithmetic>::finish(const ProgressCallback& on_progress) {
  while (!schedule_.done()) {
    step();
    if (on_progress) on_progress(schedule_.progress());
  }
  const BestNet& best = schedule_.best();
  const std::vector<Recruit>& recruits = schedule_.recruits();
  return {.network = read_network(table_, TableMap(parameters_), best, recruits, formats_),
          .recruits = {recruits.begin(), recruits.begin() + best.hidden},
          .stop = schedule_.stop(),
          .epochs = schedule_.epochs(),
          .saturations = saturations_};
}

/// Rows widen as the net grows, so that memory and cache hold little more than is in use.
template <typename Arithmetic>
void Learner<Arithmetic>::reserve_units(int units) {
  constexpr int kSpareUnits = 8;
  const int width = RowMap{parameters_.shape.outputs}.units() + units;
  if (width <= words_.cols()) return;
  words_.conservativeResizeLike(
      decltype(words_)::Zero(parameters_.shape.rows(), width + std::max(kSpareUnits, width / 8)));
}

template class Learner<FloatArithmetic<float>>;
template class Learner<FloatArithmetic<double>>;
template class Learner<FixedArithmetic>;

Outcome learn(const Job& job, const std::optional<Formats>& formats,
              const ProgressCallback& on_progress) {
  return formats ? Learner(FixedArithmetic(*formats), job).finish(on_progress)
                 : Learner(FloatArithmetic<float>(), job).finish(on_progress);
}

}  // namespace cascore
