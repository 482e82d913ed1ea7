#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sw/learn/whole_net/descent_state.h"

/// What whole-net descent keeps in a model and in a checkpoint. Each is an exact round trip, and
/// reading throws InputError for what does not fit the net or the problem.
namespace cascore {

nlohmann::ordered_json stream_state_to_json(const StreamState& state);
StreamState stream_state_from_json(const nlohmann::json& json, const Network& network);

nlohmann::ordered_json descent_to_json(const DescentState& state);
DescentState descent_from_json(const nlohmann::json& json, const Shape& shape);

}  // namespace cascore
