#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sw/learn/network.h"

namespace cascore {

/// An exact round trip. Reading throws InputError, naming the field, for an impossible net.
nlohmann::ordered_json network_to_json(const Network& network);
Network network_from_json(const nlohmann::json& json);

/// A matrix is a list of its columns.
nlohmann::ordered_json matrix_to_json(const Eigen::MatrixXd& matrix);
Eigen::MatrixXd matrix_from_json(const nlohmann::json& json, const std::string& field);

nlohmann::ordered_json formats_to_json(const std::optional<Formats>& formats);
std::optional<Formats> formats_from_json(const nlohmann::json& json);

std::string_view name(Function function);

}  // namespace cascore
