#pragma once

#include "sw/learn/network.h"
#include "sw/learn/sample_stream.h"

namespace cascore {

/// Answers each sample, and then moves every weight of a net that can_descend(), with the step
/// frozen. Returns the adapted net, which carries all that another stream needs to go on exactly.
Network stream_whole_net(const Network& network, bool hinge, const Streaming& streaming,
                         SampleStream& stream);

}  // namespace cascore
