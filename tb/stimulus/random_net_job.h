#pragma once

#include <cstdint>

#include "tb/stimulus/test_job.h"

namespace cascore {

/// A job of whole-net descent, on a table or a stream, with settings from the whole of their
/// ranges. On the documented memory it takes about `cycles` at most. The chip needs `whole_net`.
TestJob random_net_job(const Chip& chip, std::uint32_t seed, std::int64_t cycles, int latency);

}  // namespace cascore
