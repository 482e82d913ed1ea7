#include "app/run/record.h"

#include <cmath>

#include "tb/timeline.h"

namespace cascore {

Recorder::Recorder(const ChipJob& job, bool counts_cycles, Record& record)
    : job_(job.job),
      record_(record),
      pool_(job_.pool()),
      map_(job_.parameters),
      counts_cycles_(counts_cycles),
      timing_(timing_of(job, pool_)) {
  now_.epochs = job_.parameters.resume.epochs;
}

void Recorder::observe(const Pass& pass, const PassResult& result, SharedWeights& table) {
  if (pass.streaming) return;
  if (counts_cycles_) record_.cycles[pass.kind] += timing_.cycles(pass, result);
  switch (pass.kind) {
    case PassKind::kOutputs:
      ++now_.epochs;
      add_point(record_.training, pass, result.error, map_.shape.train_rows);
      record_.output_weights.add_all(table.values(map_.outputs(pass.output_buffer, pass.units)));
      break;
    case PassKind::kValidate:
      add_point(record_.validation, pass, result.error, map_.shape.validation_rows);
      break;
    case PassKind::kResiduals:
      now_.best = {pass.hidden, pass.output_buffer};
      record_.stage_outputs[pass.hidden] =
          read_outcome(job_, now_, table, std::nullopt).network.outputs;
      break;
    case PassKind::kCandidates:
      ++now_.epochs;
      pool_.for_each_cohort(pass, [&](const Cohort& cohort) {
        record_.candidate_weights.add_all(table.values(map_.pool(pass.pool_buffer, cohort)));
      });
      break;
    case PassKind::kInstall:
      record_.installed[pass.hidden + 1] = now_.epochs;
      [[fallthrough]];
    case PassKind::kRecall:
      now_.recruits.push_back({pass.neuron});
      break;
    default:
      break;
  }
}

void Recorder::observe_net(const NetPassRecord& timed, const Array& array) {
  const NetPass& pass = timed.pass;
  const NetResult& result = timed.result;
  if (counts_cycles_) record_.cycles[pass.kind] += timed.cycles;
  if (!timed.closes_round) return;
  const int hidden = pass.hidden;
  const auto add = [&](std::vector<Record::Point>& curve, double error) {
    curve.push_back({timed.epochs + 1, hidden, std::sqrt(error / map_.shape.outputs)});
    record_.mean_errors.add(error);
  };
  if (!record_.training.empty() && hidden > record_.training.back().hidden) {
    record_.installed[hidden] = record_.training.back().epoch;
  }
  add(record_.training, result.errors.squares / pass.rows);
  if (pass.validation_rows > 0) {
    add(record_.validation, result.validation_errors.squares / pass.validation_rows);
  }
  record_.output_weights.add_all(array.layers().back().weights);
}

void Recorder::add_point(std::vector<Record::Point>& curve, const Pass& pass, double error,
                         int rows) {
  curve.push_back(
      {now_.epochs, pass.hidden, std::sqrt(error / mean_of_one(rows) / map_.shape.outputs)});
  record_.mean_errors.add(error);
}

}  // namespace cascore
