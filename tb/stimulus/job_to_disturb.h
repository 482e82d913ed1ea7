#pragma once

#include <cstdint>

#include "tb/stimulus/disturbance.h"
#include "tb/stimulus/test_job.h"

namespace cascore {

/// A job that gives a disturbance something to act on.
TestJob job_to_disturb(const Rig& rig, Disturbance disturbance, std::uint32_t seed, Dice& dice);

}  // namespace cascore
