#pragma once

#include <string>

#include "sw/chip/chip.h"
#include "sw/data/table.h"
#include "sw/learn/job.h"

/// What an engine can hold. Each check throws an InputError that names the limit and a way out.
namespace cascore {

/// Also sets the job's limit on units, where its sources make one necessary.
void check_capacity(Job& job, const Chip& chip, Notes& notes);

void check_float_capacity(const Parameters& parameters);

/// The most neurons, up to those asked for, that the chip's memory can hold.
int neurons_that_fit(Job job, const Chip& chip);

/// Rounds the job's parameters as the registers hold them.
void round_to_registers(Job& job, const Chip& chip);

/// Advice for one whose problem exceeds this chip.
std::string larger_engine(const Chip& chip);

/// The part of check_capacity() that holds for any way of learning.
void check_net_capacity(const Shape& shape, int neurons, const Chip& chip);

}  // namespace cascore
