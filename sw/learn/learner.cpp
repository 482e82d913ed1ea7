#include "sw/learn/learner.h"

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/float_arithmetic.h"
#include "sw/learn/whole_net/net_learner.h"

namespace cascore {

template <typename Arithmetic>
Learner<Arithmetic>::Learner(const Arithmetic& arithmetic, const Job& job)
    : job_(job),
      pool_(job.pool()),
      rows_(job.parameters.shape),
      passes_(arithmetic, pool_, rows_, table_, job.stream),
      schedule_(pool_, job.start != nullptr ? job.start->recruits : std::vector<Recruit>()) {
  if constexpr (requires { arithmetic.formats(); }) formats_ = arithmetic.formats();
  const Eigen::Index given = job.train.rows() + job.validation.rows();
  for (Block& block : rows_.all()) {
    for (int row = block.first_row; row < block.first_row + block.rows && row < given; ++row) {
      write_row(arithmetic, job.inputs(row), job.targets(row), block, row - block.first_row);
    }
  }
  write_start(job, table_);
}

template <typename Arithmetic>
void Learner<Arithmetic>::step() {
  result_ = passes_.run(schedule_.pass());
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

template class Learner<FloatArithmetic<float>>;
template class Learner<FloatArithmetic<double>>;
template class Learner<FixedArithmetic>;

Eigen::MatrixXd pseudo_inverse(const Job& job, const std::optional<Formats>& formats,
                               std::uint64_t& saturations) {
  const auto solve = [&](auto learner) {
    learner.step();
    saturations += learner.result().saturations;
    return learner.table().values(
        TableMap(job.parameters).outputs(0, job.parameters.shape.first_units()));
  };
  return formats ? solve(Learner(FixedArithmetic(*formats), job))
                 : solve(Learner(FloatArithmetic<float>(), job));
}

Outcome learn(const Job& job, const std::optional<Formats>& formats,
              const ProgressCallback& on_progress, const PassObserver& on_pass) {
  if (job.parameters.whole_net) return NetLearner(job, formats).finish(on_progress);
  return formats ? Learner(FixedArithmetic(*formats), job).finish(on_progress, on_pass)
                 : Learner(FloatArithmetic<float>(), job).finish(on_progress, on_pass);
}

}  // namespace cascore
