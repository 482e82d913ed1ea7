#pragma once

#include <cstdint>

#include "tb/stimulus/test_job.h"

namespace cascore {

/// A job that fits `chip` and takes at most `cycles` to grow. The seed decides its shape, rows,
/// algorithm, sources, stream, resumption, layout and every setting.
TestJob random_job(const Chip& chip, std::uint32_t seed, std::int64_t cycles = 100'000,
                   int latency = kDefaultLatency);

/// A memory latency from 1 to kMaxLatency, mostly small.
int random_latency(std::uint32_t seed);

}  // namespace cascore
