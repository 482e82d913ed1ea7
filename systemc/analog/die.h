#pragma once

#include "sw/chip/die.h"
#include "sw/learn/network.h"

namespace cascore {

/// The outputs of a net of single neurons, in a chip's formats, that is loaded onto a die.
RowMatrix evaluate_on_die(const Network& network, const Die& die, const RowMatrix& inputs);
/// The same for a net that can_descend(), on the devices that whole-net descent uses.
RowMatrix evaluate_whole_net_on_die(const Network& network, const Die& die,
                                    const RowMatrix& inputs);

}  // namespace cascore
