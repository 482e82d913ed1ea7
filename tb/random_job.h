#pragma once

#include <cstdint>
#include <optional>

#include "tb/test_job.h"

namespace cascore {

/// A job that fits `chip` and takes at most `cycles` to grow. The seed decides its shape, rows,
/// algorithm, sources, stream, resumption and every setting.
TestJob random_job(const Chip& chip, std::uint32_t seed, std::int64_t cycles = 100'000,
                   int latency = kDefaultLatency);

/// A memory latency from 1 to kMaxLatency, mostly small.
int random_latency(std::uint32_t seed);

/// What a chip can hold only so much of.
enum class Limit {
  kInputs,
  kOutputs,
  kPool,
  kNeurons,
  kUnits,
  kRows,
  kSources,
  kCopies,
  kSlots,
  kLaneDepth,
  kCount,
};

/// A job that reaches one limit and is otherwise small; none if the chip lacks the feature.
/// Of the rows it takes at most `most_rows`.
std::optional<TestJob> job_at_limit(const Chip& chip, Limit limit, std::uint32_t seed,
                                    int most_rows = 4095);

/// The most entries that the job's candidates can come to use in a lane.
int lane_entries(const Pool& pool);

/// Brings the steps and the patience of a short job within what a small chip's registers hold.
void suit(Parameters& parameters, const Chip& chip);

}  // namespace cascore
