#pragma once

#include <cstdint>
#include <string_view>

#include "tb/coverage/cover.h"
#include "tb/rig.h"

namespace cascore {

/// What can befall a core, short of a fault in its silicon.
enum class Disturbance {
  kAbort,
  kResetCommand,
  kResetPin,
  kErrorResponse,
  kSmallRegion,
  kBadPacket,  ///< On a chip without streams, nothing happens.
  kNonsense,   ///< A run on random settings and random memory, then ABORT.
  kRegisterTraffic,
  kBareLayout,  ///< A run with its strides and bases left at their reset values.
  kHeldAnswer,  ///< A word of an answer is left waiting. Without streams, nothing happens.
  kRegisterWalk,
  kBacklog,  ///< ABORT or RESET, when a memory with a deep queue has taken many reads.
  kCount,
};

std::string_view name(Disturbance disturbance);

/// Starts a random job and disturbs it in a random cycle. Throws MismatchFound unless the run ends
/// in time and with the documented status. The rig is then ready for another job.
void disturb(Rig& rig, Disturbance disturbance, std::uint32_t seed, Cover& cover);

/// Names the cover points of disturbances, without hitting any.
void list_disturbances(Cover& cover);

}  // namespace cascore
