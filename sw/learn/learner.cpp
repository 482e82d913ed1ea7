#include "sw/learn/learner.h"

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"

namespace cascore {

template <typename Arithmetic>
Learner<Arithmetic>::Learner(const Arithmetic& arithmetic, const Job& job)
    : job_(job),
      pool_(job.pool()),
      passes_(arithmetic, pool_, table_, job.stream),
      schedule_(pool_, job.start != nullptr ? job.start->recruits : std::vector<Recruit>()) {
  if constexpr (requires { arithmetic.formats(); }) formats_ = arithmetic.formats();
  reserve_units(job.parameters.shape.first_units());
  write_rows(arithmetic, job, rows());
  write_start(job, table_);
}

template <typename Arithmetic>
void Learner<Arithmetic>::step() {
  const Pass& pass = schedule_.pass();
  if (pass.kind == PassKind::kInstall || pass.kind == PassKind::kRecall) {
    reserve_units(pass.units + pool_.cohort_of(pass.neuron).outputs);
  }
  result_ = passes_.run(pass, rows());
  saturations_ += result_.saturations;
  schedule_.advance(result_);
}

template <typename Arithmetic>
Outcome Learner<Arithmetic>::finish(const ProgressCallback& on_progress,
                                    const PassObserver& on_pass) {
  while (!schedule_.done()) {
    if (job_.wants_pause && job_.wants_pause()) schedule_.request_pause();
    const Pass pass = schedule_.pass();
    step();
    if (on_pass) on_pass(pass, result_, table_);
    if (on_progress) on_progress(schedule_.progress());
  }
  const Pass& last = schedule_.pass();
  return read_outcome(job_,
                      {schedule_.stop(), schedule_.epochs(), saturations_, schedule_.best(),
                       last.output_buffer, last.random_state, schedule_.recruits()},
                      table_, formats_);
}

/// Rows widen as the net grows, so that memory and cache hold little more than is in use.
template <typename Arithmetic>
void Learner<Arithmetic>::reserve_units(int units) {
  constexpr int kSpareUnits = 4;
  const int width = RowMap{job_.parameters.shape.outputs}.units() + units + kLanes;
  if (width <= words_.cols()) return;
  words_.conservativeResizeLike(decltype(words_)::Zero(job_.parameters.shape.rows(),
                                                       width + std::max(kSpareUnits, width / 8)));
}

template class Learner<FloatArithmetic<float>>;
template class Learner<FloatArithmetic<double>>;
template class Learner<FixedArithmetic>;

Outcome learn(const Job& job, const std::optional<Formats>& formats,
              const ProgressCallback& on_progress, const PassObserver& on_pass) {
  return formats ? Learner(FixedArithmetic(*formats), job).finish(on_progress, on_pass)
                 : Learner(FloatArithmetic<float>(), job).finish(on_progress, on_pass);
}

}  // namespace cascore
