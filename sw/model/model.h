#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "sw/data/encoding.h"
#include "sw/learn/network.h"

namespace cascore {

/// All that prediction needs: a net, and the translation between it and the user's table.
struct Model {
  Encoding encoding;
  Network network;
};

/// The version of the file format that save_model() writes. docs/model-files.md describes it.
inline constexpr int kModelVersion = 1;

/// Writes the file atomically. `origin` says how the model was made, and is only for readers.
/// Throws InputError.
void save_model(const std::filesystem::path& path, const Model& model,
                const nlohmann::ordered_json& origin);

/// Throws InputError, naming the field, unless the file holds a whole and consistent model.
Model load_model(const std::filesystem::path& path);

}  // namespace cascore
