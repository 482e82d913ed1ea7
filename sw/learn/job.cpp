#include "sw/learn/job.h"

#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/published_recipe.h"
#include "sw/learn/schedule.h"

namespace cascore {
namespace {

std::span<const float> row_of(const RowMatrix& first, const RowMatrix& second, Eigen::Index row) {
  const float* start =
      row < first.rows() ? first.row(row).data() : second.row(row - first.rows()).data();
  return {start, static_cast<std::size_t>(first.cols())};
}

Eigen::MatrixXd read_frozen(SharedWeights& table, const Pool& pool, int neuron,
                            const Recruit& recruit) {
  const Cohort cohort = pool.cohort_of(recruit.candidate);
  return table.values(TableMap(pool.parameters()).frozen(neuron, cohort))
      .reshaped<Eigen::RowMajor>(cohort.fan_in, cohort.inputs);
}

int units_with(const Pool& pool, const std::vector<Recruit>& recruits, int hidden) {
  int units = pool.parameters().shape.first_units();
  for (int neuron = 0; neuron < hidden; ++neuron) {
    units += pool.cohort_of(recruits[neuron].candidate).outputs;
  }
  return units;
}

Network best_network(const Job& job, const Snapshot& snapshot) {
  Network network{.inputs = job.parameters.shape.inputs, .outputs = snapshot.best_outputs};
  for (int neuron = 0; neuron < snapshot.best.hidden; ++neuron) {
    const int source = snapshot.recruits[neuron].candidate.source;
    network.hidden.push_back({snapshot.frozen[neuron], job.parameters.unit,
                              source != 0 ? job.sources[source - 1].source : nullptr,
                              snapshot.recruits[neuron].candidate.index});
  }
  if (job.parameters.published) PublishedRecipe::finish_network(job.parameters, network);
  return network;
}

}  // namespace

void Snapshot::apply_to(Parameters& parameters) const {
  if (descent) {
    parameters.random_state = descent->random_state;
    return;
  }
  parameters.resume = {static_cast<int>(recruits.size()), best.hidden, best.validation_error,
                       epochs};
  if (!has_training_error && parameters.shape.validation_rows == 0) {
    parameters.resume.best_error = Formats::mean().highest();
  }
  parameters.random_state = random_state;
}

Pool Job::pool() const {
  std::vector<SourceProgram> programs;
  for (const Knowledge& knowledge : sources) {
    programs.push_back(compile(knowledge.source->network));
    programs.back().direct_wiring = knowledge.direct_wiring;
  }
  return Pool(parameters, std::move(programs));
}

std::span<const float> Job::inputs(Eigen::Index row) const {
  return row_of(train.inputs, validation.inputs, row);
}

std::span<const float> Job::targets(Eigen::Index row) const {
  return row_of(train.targets, validation.targets, row);
}

void write_rows(const FixedArithmetic& arithmetic, const Job& job, RowView<std::int16_t> rows) {
  for (Eigen::Index row = 0; row < job.train.rows() + job.validation.rows(); ++row) {
    for_each_given_word(job.inputs(row), job.targets(row), [&](int word, float value) {
      rows[row][word] = arithmetic.to_word(value);
    });
  }
}

void write_start(const Job& job, SharedWeights& table) {
  if (job.start == nullptr) return;
  const Snapshot& start = *job.start;
  const TableMap map(job.parameters);
  for (int neuron = 0; neuron < std::ssize(start.frozen); ++neuron) {
    const Eigen::MatrixXd& weights = start.frozen[neuron];
    table.store({0, map.frozen_column(neuron), static_cast<int>(weights.size()), 1},
                Weights::from(weights.reshaped<Eigen::RowMajor>()));
  }
  table.store(
      map.outputs(Schedule::kResumedBestBuffer, static_cast<int>(start.best_outputs.rows())),
      Weights::from(start.best_outputs));
  table.store(map.outputs(Schedule::kResumedBuffer, static_cast<int>(start.outputs.values.rows())),
              start.outputs);
}

Outcome read_outcome(const Job& job, const Ending& ending, SharedWeights& table,
                     const std::optional<Formats>& formats) {
  const Pool pool = job.pool();
  const TableMap map(job.parameters);
  const bool paused = ending.stop == Stop::kPaused;
  const int hidden = paused ? static_cast<int>(ending.recruits.size()) : ending.best.hidden;

  Snapshot snapshot;
  snapshot.recruits = ending.recruits;
  snapshot.best = ending.best;
  snapshot.epochs = ending.epochs;
  snapshot.random_state = ending.random_state;
  for (int neuron = 0; neuron < hidden; ++neuron) {
    snapshot.frozen.push_back(read_frozen(table, pool, neuron, ending.recruits[neuron]));
  }
  snapshot.best_outputs = table.values(
      map.outputs(ending.best.buffer, units_with(pool, ending.recruits, ending.best.hidden)));

  Outcome outcome{best_network(job, snapshot),
                  {ending.recruits.begin(), ending.recruits.begin() + ending.best.hidden},
                  ending.stop,
                  ending.epochs,
                  ending.saturations,
                  std::nullopt};
  outcome.network.formats = formats;
  if (paused) {
    table.load(map.outputs(ending.output_buffer, units_with(pool, ending.recruits, hidden)),
               snapshot.outputs);
    outcome.snapshot = std::move(snapshot);
  }
  return outcome;
}

}  // namespace cascore
