#include "sw/model/model.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/model/document.h"
#include "sw/model/fann_import.h"
#include "sw/model/network_json.h"
#include "sw/model/whole_net_json.h"

namespace cascore {
namespace {

constexpr DocumentKind kModelFile{"model", kModelVersion, "`cascore train --model FILE`"};

}  // namespace

void save_model(const std::filesystem::path& path, const Model& model,
                const nlohmann::ordered_json& origin) {
  nlohmann::ordered_json contents{{"origin", origin},
                                  {"encoding", nlohmann::json(model.encoding)},
                                  {"network", network_to_json(model.network)}};
  if (model.calibration) contents["calibration"] = calibration_to_json(*model.calibration);
  if (const auto& state = model.network.streamed)
    contents["whole_net"] = stream_state_to_json(*state);
  save_document(path, kModelFile, contents);
}

void save_model(const std::filesystem::path& path, const Model& model) {
  save_model(path, model, nlohmann::ordered_json::object());
}

Model parse_model(std::string_view text) {
  if (is_fann_net(text)) return import_fann(parse_fann(text));
  Model model;
  parse_document(text, kModelFile, [&model](const nlohmann::json& document) {
    model = {document.at("encoding").get<Encoding>(), network_from_json(document.at("network"))};
    if (static_cast<std::size_t>(model.network.inputs) != model.encoding.input_count() ||
        static_cast<std::size_t>(model.network.outputs.cols()) != model.encoding.output_count()) {
      throw InputError(
          fmt::format("the network has {} inputs and {} outputs, but the encoding has {} and {}",
                      model.network.inputs, model.network.outputs.cols(),
                      model.encoding.input_count(), model.encoding.output_count()));
    }
    if (document.contains("whole_net")) {
      model.network.streamed = stream_state_from_json(document["whole_net"], model.network);
    }
    if (document.contains("calibration")) {
      model.calibration =
          calibration_from_json(document["calibration"], model.encoding.classes.size());
    }
  });
  return model;
}

Model load_model(const std::filesystem::path& path) {
  Model model;
  load_text(path, [&model](std::string_view text) { model = parse_model(text); });
  return model;
}

}  // namespace cascore
