#pragma once

#include "tb/stimulus/test_job.h"

/// How test jobs lie in a chip and its memory.
namespace cascore {

/// The top of the range of a register of at most 31 bits.
int register_max(const Chip& chip, Reg reg);

/// Whether the chip can hold the job, in the tightest layout.
bool fits(const TestJob& test, const Chip& chip);

/// The most entries that the job's candidates can come to use in a lane.
int lane_entries(const Pool& pool);

/// Brings the steps, the pool and the patience of a short job within what a small chip's registers
/// hold.
void clamp_to_chip(Parameters& parameters, const Chip& chip);

/// Widens the strides and moves the bases, as a host with a layout of its own does. A job that
/// nearly fills the memory stays as it is.
void leave_gaps(TestJob& job, const Chip& chip, Dice& dice);

}  // namespace cascore
