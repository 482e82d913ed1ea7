#pragma once

#include "sw/chip/die.h"
#include "sw/learn/evaluator.h"

namespace cascore {

/// The outputs of a net of single neurons, in a chip's formats, that is loaded onto a die.
RowMatrix evaluate_on_die(const Network& network, const Die& die, const RowMatrix& inputs);

// The noise of these goes on from row to row, however the rows are grouped.
Evaluator evaluator_on_die(const Network& network, const Die& die);
/// For a net that can_descend(), on the devices that whole-net descent uses.
Evaluator whole_net_evaluator_on_die(const Network& network, const Die& die);

}  // namespace cascore
