#pragma once

#include <cstdint>

#include "tb/disturbance.h"
#include "tb/test_job.h"

namespace cascore {

/// A job that gives a disturbance something to act on.
TestJob draw_victim(const Rig& rig, Disturbance disturbance, std::uint32_t seed, Dice& dice);

}  // namespace cascore
