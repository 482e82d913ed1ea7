#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sw/learn/network.h"

namespace cascore {

/// An exact round trip. Reading throws InputError, naming the field, for an impossible net.
nlohmann::ordered_json network_to_json(const Network& network);
Network network_from_json(const nlohmann::json& json);

}  // namespace cascore
