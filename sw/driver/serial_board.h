#pragma once

#include <string>

#include "sw/driver/chip_learner.h"

namespace cascore {

/// Learns the job on the board at a serial device, which must hold this chip. It first ends any run
/// that an earlier host left behind. Throws InputError and ChipFault.
/// RTL twin: cascore_board.
ChipOutcome learn_on_board(const std::string& device, const Chip& chip, const Job& job,
                           const ProgressCallback& on_progress = {});

}  // namespace cascore
