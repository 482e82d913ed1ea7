#pragma once

#include <cstdint>

#include "sw/data/problem.h"
#include "sw/model/checkpoint.h"
#include "sw/run/settings.h"

/// From a paused run to a checkpoint, and back. Each function throws InputError if the data, the
/// options or the settings are not those of the paused run.
namespace cascore {

Checkpoint make_checkpoint(std::uint64_t seed, const Settings& settings, const Schema& schema,
                           const Prepared& prepared, const Job& job, const Snapshot& snapshot);

/// Reads the tables, and gives their columns the parts that they had. Nothing is guessed anew.
Problem load_problem_to_resume(const DataOptions& options, const Checkpoint& checkpoint);

/// The rows that the paused run was learning.
Prepared prepare_to_resume(const Problem& problem, const Settings& settings,
                           const Checkpoint& checkpoint);

/// Has a job with those rows go on from the checkpoint, which must outlive it.
void take_over(const Checkpoint& checkpoint, const Settings& settings, Job& job);

}  // namespace cascore
