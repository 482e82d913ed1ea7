#pragma once

#include <optional>

#include "sw/learn/network.h"

namespace cascore {

/// What fitting a net into a chip's formats did to it, beyond rounding.
struct QuantiseReport {
  int softened_neurons = 0;  ///< Their weights were scaled down together, which keeps the boundary.
  int clipped_weights =
      0;  ///< Into linear units and rectifiers, where scaling would change the value.
};

/// The first function in the net that a chip's arithmetic cannot stand in for.
std::optional<Function> function_beyond_chip(const Network& network);

/// Whether it has any outside its sources. Those run only as a whole net, not with the pool.
bool has_rectifiers(const Network& network);

/// The same net in a chip's arithmetic: sigmoids become tanh, and weights take the chip's format.
/// Returns nothing if the net has a function_beyond_chip().
std::optional<Network> quantise(const Network& network, const Formats& formats,
                                QuantiseReport& report);

}  // namespace cascore
