#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string_view>

#include "sw/data/encoding.h"
#include "sw/learn/network.h"
#include "sw/model/calibration.h"

namespace cascore {

/// All that prediction needs: a net, and the translation between it and the user's table.
struct Model {
  Encoding encoding;
  Network network;
  std::optional<Calibration> calibration{};  ///< Of a classifier that had validation rows.
};

/// The version of the file format that save_model() writes. docs/model-files.md describes it.
inline constexpr int kModelVersion = 2;

/// Writes the file atomically. `origin` says how the model was made, and is only for readers.
/// Throws InputError.
void save_model(const std::filesystem::path& path, const Model& model,
                const nlohmann::ordered_json& origin);
void save_model(const std::filesystem::path& path, const Model& model);

/// Reads a cascore model or a FANN net. Throws InputError, naming the field, unless it is whole and
/// consistent.
Model load_model(const std::filesystem::path& path);
Model parse_model(std::string_view text);

}  // namespace cascore
