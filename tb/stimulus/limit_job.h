#pragma once

#include <cstdint>
#include <optional>

#include "tb/stimulus/test_job.h"

namespace cascore {

/// What a chip can hold or count only so much of.
enum class Limit {
  kInputs,
  kOutputs,
  kPool,
  kNeurons,
  kUnits,
  kRows,
  kSweeps,
  kWindow,
  kWindows,
  kSources,
  kCopies,
  kSlots,
  kLaneDepth,
  kSourceOutputs,
  kCount,
};

/// A job that reaches one limit and is otherwise small; none if the chip lacks the feature.
/// Of the rows it takes at most `most_rows`.
std::optional<TestJob> job_at_limit(const Chip& chip, Limit limit, std::uint32_t seed,
                                    int most_rows);

/// The same on a chip of random, lower capacities: one size lies anywhere up to its limit.
/// The limits on sources and their units are the same on every chip.
std::optional<TestJob> job_short_of_limit(const Chip& chip, Limit limit, std::uint32_t seed,
                                          int most_rows);

}  // namespace cascore
