#pragma once

#include <memory>
#include <string>

#include "systemc/rtl/core.h"

namespace cascore {

/// A core that runs in Icarus Verilog, in a process of its own, with four-state logic.
///
/// Its flip-flops and RAMs power up as X, and so is every input payload that is not valid. Once the
/// first reset is over, evaluate() throws ChipFault at an X or Z on a control output or on a valid
/// payload. `program` is the compiled bench that scripts/netlist.py writes: for each line of inputs
/// it prints a line of outputs, both in hexadecimal and in the order of CASCORE_PINS.
std::unique_ptr<Core> make_icarus_core(const std::string& program, int port_bits);

}  // namespace cascore
