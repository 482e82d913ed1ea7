#include "sw/model/model.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/base/output_file.h"
#include "sw/model/network_json.h"

namespace cascore {
namespace {

constexpr std::string_view kFormatName = "cascore-model";

Model from_document(const nlohmann::json& document) {
  if (!document.is_object() || document.value("format", "") != kFormatName) {
    throw InputError("this is not a cascore model; `cascore train --model FILE` writes one");
  }
  const nlohmann::json& version = document.at("version");
  if (version != kModelVersion) {
    throw InputError(fmt::format(
        "the model has format version {}, and this cascore reads version {}; use a newer cascore",
        version.dump(), kModelVersion));
  }
  Model model{document.at("encoding").get<Encoding>(), network_from_json(document.at("network"))};
  if (static_cast<std::size_t>(model.network.inputs) != model.encoding.input_count() ||
      static_cast<std::size_t>(model.network.outputs.cols()) != model.encoding.output_count()) {
    throw InputError(
        fmt::format("the network has {} inputs and {} outputs, but the encoding has {} and {}",
                    model.network.inputs, model.network.outputs.cols(),
                    model.encoding.input_count(), model.encoding.output_count()));
  }
  return model;
}

/// The library's message, without its error code.
std::string_view cause(const nlohmann::json::exception& error) {
  const std::string_view message = error.what();
  return message.substr(message.find("] ") + 2);
}

}  // namespace

void save_model(const std::filesystem::path& path, const Model& model,
                const nlohmann::ordered_json& origin) {
  const nlohmann::ordered_json document{{"format", kFormatName},
                                        {"version", kModelVersion},
                                        {"origin", origin},
                                        {"encoding", nlohmann::json(model.encoding)},
                                        {"network", network_to_json(model.network)}};
  write_file(path, document.dump(1) + "\n");
}

Model load_model(const std::filesystem::path& path) {
  std::ifstream file(path);
  try {
    if (!file) throw InputError(fmt::format("cannot open: {}", std::strerror(errno)));
    if (std::filesystem::is_directory(path)) throw InputError("this is a folder, not a model");
    return from_document(nlohmann::json::parse(file));
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        fmt::format("{}: this is not a whole cascore model: {}", path.string(), cause(error)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace cascore
