#pragma once

#include <functional>
#include <memory>

#include "systemc/platform/host_program.h"

namespace cascore {

class ChipModule;
using ChipFactory = std::function<std::unique_ptr<ChipModule>()>;

/// Builds a small system (host, bus, memory, interrupt line, streams) around a chip, and simulates
/// it until the host's program returns or throws. Each call has a SystemC kernel of its own, so
/// calls may follow one another, but not overlap in threads.
void simulate(const ChipFactory& make_chip, const PlatformOptions& options,
              const HostProgram& program);

}  // namespace cascore
