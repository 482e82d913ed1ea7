#include "sw/run/resume.h"

#include <fmt/core.h>

#include <algorithm>

#include "sw/base/input_error.h"
#include "sw/data/release_1.h"
#include "sw/learn/fnv1a.h"

namespace cascore {
namespace {

void require_same_rows(bool same) {
  if (same) return;
  throw InputError(
      "the checkpoint was learning other rows; give the same data, with the same options for its "
      "columns, and keep the goal, the scaling and the holdout");
}

std::string rows_hash(const Job& job) {
  Fnv1a hash;
  for (const Samples* part : {&job.train, &job.validation}) {
    hash.add_matrix(part->inputs);
    hash.add_matrix(part->targets);
  }
  return fmt::format("{:016x}", hash.value());
}

bool is_within(const Rows& rows, const Table& table) {
  return rows.empty() || rows.back() < table.rows();
}

}  // namespace

Checkpoint make_checkpoint(std::uint64_t seed, const Settings& settings, const Schema& schema,
                           const Prepared& prepared, const Job& job, const Snapshot& snapshot) {
  return {.seed = seed,
          .settings = to_assignments(settings),
          .data = CheckpointData{schema, prepared.encoding, prepared.rows},
          .rows_hash = rows_hash(job),
          .shape = job.parameters.shape,
          .formats = settings.formats(),
          .sources = job.sources,
          .snapshot = snapshot};
}

Problem load_problem_to_resume(const DataOptions& options, const Checkpoint& checkpoint) {
  if (!checkpoint.data) return release_1::load_problem(options);
  const CheckpointData& data = *checkpoint.data;
  return load_problem_with(
      options, [](Table& /*table*/) {},
      [&](const Table& table, Notes& /*notes*/) {
        require_same_rows(table.columns.size() == data.encoding.table_width &&
                          agrees_with(data.schema, table, options.schema));
        return data.schema;
      });
}

Prepared prepare_to_resume(const Problem& problem, const Settings& settings,
                           const Checkpoint& checkpoint) {
  const PrepareOptions options = settings.preparation();
  if (!checkpoint.data) return release_1::prepare(problem, options, checkpoint.seed);

  const CheckpointData& data = *checkpoint.data;
  const Settings before = Choices().over(checkpoint.settings).applied_to(settings);
  require_same_rows(settings.holdout == before.holdout &&
                    settings.holdout_rows == before.holdout_rows &&
                    settings.scaling == before.scaling);
  require_same_rows(
      problem.data.rows() == data.rows.table_rows &&
      is_within(data.rows.held_out, problem.validation ? *problem.validation : problem.data));
  return encode_parts(problem, options, data.encoding, data.rows);
}

void take_over(const Checkpoint& checkpoint, const Settings& settings, Job& job) {
  if (checkpoint.formats != settings.formats()) {
    throw InputError(
        checkpoint.formats
            ? "the checkpoint is in a chip's arithmetic; resume it on fixed, tlm or rtl"
            : "the checkpoint is in floating point; resume it with --engine float");
  }
  require_same_rows(checkpoint.rows_hash == rows_hash(job) &&
                    checkpoint.shape.inputs == job.train.inputs.cols() &&
                    checkpoint.shape.outputs == job.train.targets.cols());
  if (checkpoint.snapshot.descent.has_value() != settings.descends_whole_net()) {
    throw InputError("a run cannot change its descent; resume it without that setting");
  }
  job.sources = checkpoint.sources;
  job.start = &checkpoint.snapshot;
}

}  // namespace cascore
