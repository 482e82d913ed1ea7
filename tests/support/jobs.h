#pragma once

#include <cstdint>

#include "tb/stimulus/job_sizing.h"
#include "tb/stimulus/random_job.h"

namespace cascore {

/// Seeded rows, and settings under which the net really learns them. It has no stop criterion.
TestJob patient_job(const Shape& shape, Targets targets, std::uint32_t seed);

/// A few rounds of whole-net descent, on rows and with a net of odd sizes.
TestJob whole_net_job(std::uint32_t seed);

}  // namespace cascore
