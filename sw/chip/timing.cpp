#include "sw/chip/timing.h"

#include <algorithm>
#include <utility>

namespace cascore {
namespace {

std::int64_t weights_in(const std::vector<Dot>& dots) {
  std::int64_t weights = 0;
  for (const Dot& dot : dots) weights += std::ssize(dot.weights);
  return weights;
}

}  // namespace

Timing::Timing(const Pool& pool, const Layout& layout, int lanes, const MemoryTiming& memory)
    : pool_(pool),
      shape_(pool.parameters().shape),
      table_(pool.parameters()),
      costs_(pool, layout, memory),
      lanes_(lanes) {}

template <typename Each>
void Timing::for_each_group(int columns, const Cohort& cohort, Each each) const {
  for (int first = 0; first < columns; first += lanes_) {
    each(LaneGroup{first, std::min(lanes_, columns - first), cohort});
  }
}

void Timing::for_each_step(const Pass& pass, const PassResult& result, const Visit& visit) const {
  switch (pass.kind) {
    case PassKind::kSolve:
      return solve_steps(pass, visit);
    case PassKind::kOutputs:
    case PassKind::kValidate:
      output_steps(pass, visit);
      return visit(StepCosts::report(StepKind::kError, {0, 1}));
    case PassKind::kResiduals:
    case PassKind::kAnswer:
      return output_steps(pass, visit);
    case PassKind::kSeed:
      return seed_steps(pass, visit);
    case PassKind::kCandidates:
      return candidate_steps(pass, visit);
    case PassKind::kInstall:
    case PassKind::kRecall:
      return neuron_steps(pass, visit);
    case PassKind::kReceive:
      return visit(costs_.receive(result.ended));
    default:  // The rest belong to whole-net descent.
      std::unreachable();
  }
}

void Timing::solve_steps(const Pass& pass, const Visit& visit) const {
  for_each_group(table_.gram().columns, {}, [&](const LaneGroup& group) {
    visit(costs_.forward(StepKind::kGram, 0, shape_.train_rows, pass.units, group.size));
    visit(costs_.store(StepKind::kMeans, table_.gram(), group));
  });
  for (int output = 0; output < shape_.outputs; ++output) {
    visit(costs_.solve(table_.gram()));
    visit(costs_.store(StepKind::kSolution, table_.outputs(pass.output_buffer, pass.units),
                       {output, 1}));
  }
}

void Timing::output_steps(const Pass& pass, const Visit& visit) const {
  const Window current = table_.outputs(pass.output_buffer, pass.units);
  for_each_group(shape_.outputs, {}, [&](const LaneGroup& group) {
    visit(costs_.load(group.of(current)));
    if (pass.kind == PassKind::kOutputs) {
      visit(costs_.forward(StepKind::kOutputs, 0, shape_.train_rows, pass.units));
      visit(costs_.store(StepKind::kUpdate, table_.outputs(pass.next_output_buffer, pass.units),
                         group));
    } else if (pass.kind == PassKind::kValidate) {
      visit(costs_.forward(StepKind::kValidate, shape_.train_rows, shape_.validation_rows,
                           pass.units));
    } else if (pass.kind == PassKind::kResiduals) {
      visit(costs_.write_back(StepKind::kResiduals, shape_.train_rows, pass.units,
                              RowMap::residuals() + group.first, group.size));
    } else {
      visit(costs_.forward(StepKind::kOutputs, 0, 1, pass.units));
      visit(StepCosts::send(group));
      if (pass.learns) visit(costs_.store(StepKind::kAdapt, current, group));
    }
  });
}

void Timing::seed_steps(const Pass& pass, const Visit& visit) const {
  pool_.for_each_cohort(pass, [&](const Cohort& cohort) {
    const Window window = table_.pool(pass.pool_buffer, cohort);
    if (cohort.source != 0) {
      visit(costs_.describe(cohort.source));
      visit(costs_.load_wiring(cohort.source, window.rows));
    }
    visit(costs_.store(StepKind::kRandom, window));
  });
}

void Timing::candidate_steps(const Pass& pass, const Visit& visit) const {
  pool_.for_each_cohort(pass, [&](const Cohort& cohort) {
    if (cohort.source != 0) visit(costs_.describe(cohort.source));
    for_each_group(cohort.size, cohort, [&](const LaneGroup& group) {
      visit(costs_.load(group.of(table_.pool(pass.pool_buffer, cohort))));
      visit(cohort.source != 0 ? costs_.train_source(cohort)
                               : costs_.candidates(cohort.fan_in, pass.scored));
      visit(costs_.store(StepKind::kUpdate, table_.pool(pass.pool_buffer ^ 1, cohort), group));
      if (pass.scored) visit(StepCosts::report(StepKind::kScores, group));
    });
  });
}

void Timing::neuron_steps(const Pass& pass, const Visit& visit) const {
  const bool installs = pass.kind == PassKind::kInstall;
  const Cohort neuron = pool_.cohort_of(pass.neuron);
  const Window frozen = table_.frozen(pass.hidden, neuron);
  if (!installs) visit(costs_.read_log(frozen.column));
  if (neuron.source != 0) visit(costs_.describe(neuron.source));
  visit(costs_.load(installs ? table_.pool(pass.pool_buffer, neuron) : frozen));

  const int rows = pass.streaming ? 1 : shape_.rows();
  const int word = RowMap{shape_.outputs}.units() + pass.units;
  visit(neuron.source != 0 ? costs_.run_source(neuron, rows, word)
                           : costs_.write_back(StepKind::kActivate, rows, neuron.fan_in, word, 1));
  if (!installs) return;
  visit(costs_.store(StepKind::kFreeze, frozen));
  visit(costs_.store(StepKind::kConnect,
                     table_.outgoing(pass.output_buffer, pass.units, neuron.outputs)));
  visit(costs_.store(StepKind::kLog, {-Chip::log_rows(), frozen.column, Chip::log_rows(), 1}));
}

std::int64_t Timing::cycles(const Pass& pass, const PassResult& result) const {
  std::int64_t total = kLaunchCycles + kDecideCycles;
  for_each_step(pass, result, [&total](const Step& step) { total += step.cycles; });
  return total;
}

std::int64_t Timing::macs(const Pass& pass) const {
  const std::int64_t outputs = shape_.outputs;
  switch (pass.kind) {
    case PassKind::kOutputs:
      return shape_.train_rows * outputs * (2 * pass.units + 1);
    case PassKind::kValidate:
      return shape_.validation_rows * outputs * (pass.units + 1);
    case PassKind::kAnswer:
      return outputs * ((pass.learns ? 2 : 1) * pass.units + 1);
    case PassKind::kRecall:
      return pass.streaming ? forward_macs(pool_.cohort_of(pass.neuron)) : 0;
    case PassKind::kCandidates: {
      std::int64_t row = 0;
      pool_.for_each_cohort(pass, [&](const Cohort& cohort) {
        row += cohort.size * training_macs(cohort, pass.scored);
      });
      return row * shape_.train_rows;
    }
    default:
      return 0;
  }
}

std::int64_t Timing::forward_macs(const Cohort& cohort) const {
  return cohort.incoming() +
         (cohort.source != 0 ? weights_in(pool_.program(cohort.source).forward) : 0);
}

std::int64_t Timing::training_macs(const Cohort& cohort, bool scored) const {
  const std::int64_t common = forward_macs(cohort) + cohort.incoming();
  const int scores = scored ? 1 : 0;
  if (cohort.source != 0) {
    const std::vector<Dot>& backward = pool_.program(cohort.source).backward;
    return common + cohort.outputs * (2 * shape_.outputs + scores) + weights_in(backward) +
           std::ssize(backward);
  }
  // A CC neuron adds no share to the error, and its score repeats the covariances.
  return common + (pool_.parameters().correlate ? 2 : 3 + scores) * shape_.outputs + 1;
}

}  // namespace cascore
