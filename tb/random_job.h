#pragma once

#include <cstdint>

#include "tb/test_job.h"

namespace cascore {

/// A job that fits `chip` and takes at most `cycles` to grow. The seed decides its shape, rows,
/// algorithm, sources, stream, resumption, layout and every setting.
TestJob random_job(const Chip& chip, std::uint32_t seed, std::int64_t cycles = 100'000,
                   int latency = kDefaultLatency);

/// Widens the strides and moves the bases, as a host with a layout of its own does. A job that
/// nearly fills the memory stays as it is.
void leave_gaps(TestJob& job, const Chip& chip, Dice& dice);

/// A memory latency from 1 to kMaxLatency, mostly small.
int random_latency(std::uint32_t seed);

/// Whether the chip can hold the job, in the tightest layout.
bool fits(const TestJob& test, const Chip& chip);

/// The most entries that the job's candidates can come to use in a lane.
int lane_entries(const Pool& pool);

/// Brings the steps, the pool and the patience of a short job within what a small chip's registers
/// hold.
void suit(Parameters& parameters, const Chip& chip);

}  // namespace cascore
