#include "sw/model/checkpoint.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/model/document.h"
#include "sw/model/network_json.h"
#include "sw/model/whole_net_json.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

constexpr DocumentKind kCheckpointFile{"checkpoint", kCheckpointVersion,
                                       "`cascore train --checkpoint FILE`"};

/// On a chip, the log of a neuron has eight bits for its place in the pool.
constexpr int kLargestPlace = 255;

void require(bool condition, const std::string& field) {
  if (!condition) throw InputError(field + " does not agree with the rest of the checkpoint");
}

template <typename Whole = int>
Whole read_whole(const nlohmann::json& json, const std::string& field) {
  constexpr std::uint64_t kGreatest = std::numeric_limits<Whole>::max();
  const nlohmann::json& value = json.at(field);
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > kGreatest) {
    throw InputError(field + " must be a whole number from 0 to " + std::to_string(kGreatest));
  }
  return value.get<Whole>();
}

Eigen::MatrixXd read_matrix(const nlohmann::json& json, const std::string& field, Eigen::Index rows,
                            Eigen::Index columns, const std::optional<Formats>& formats) {
  Eigen::MatrixXd matrix = matrix_from_json(json.at(field), field);
  require(matrix.rows() == rows && matrix.cols() == columns, field);
  for (const double weight : matrix.reshaped()) {
    require(!formats || formats->weight.nearest(weight) == weight, field);
  }
  return matrix;
}

void read_sources(const nlohmann::json& document, Checkpoint& checkpoint) {
  for (const nlohmann::json& entry : document.at("sources")) {
    auto source = std::make_shared<Source>(
        Source{entry.at("name").get<std::string>(), network_from_json(entry.at("network"))});
    require(source->network.formats == checkpoint.formats, "sources");
    checkpoint.sources.push_back(
        {source, read_matrix(entry, "wiring", checkpoint.shape.first_units(),
                             source->network.inputs, checkpoint.formats)});
  }
}

/// Returns the number of units that the net has with none of the recruits, with one, and so on.
std::vector<int> read_recruits(const nlohmann::json& document, Checkpoint& checkpoint) {
  std::vector<int> units{checkpoint.shape.first_units()};
  for (const nlohmann::json& entry : document.at("recruits")) {
    const Candidate candidate{read_whole<std::int16_t>(entry, "candidate"),
                              read_whole(entry, "source"), read_whole(entry, "fan_in")};
    require(candidate.source <= std::ssize(checkpoint.sources) &&
                candidate.fan_in <= units.back() &&
                (!checkpoint.formats || candidate.index <= kLargestPlace),
            "recruits");
    const Network* source =
        candidate.source > 0 ? &checkpoint.sources[candidate.source - 1].source->network : nullptr;
    checkpoint.snapshot.recruits.push_back(
        {candidate, entry.at("score"), read_whole(entry, "epoch")});
    checkpoint.snapshot.frozen.push_back(read_matrix(entry, "weights", candidate.fan_in,
                                                     source != nullptr ? source->inputs : 1,
                                                     checkpoint.formats));
    units.push_back(units.back() +
                    (source != nullptr ? static_cast<int>(source->outputs.cols()) : 1));
  }
  return units;
}

/// A 1 for each of the rows, and a 0 for each other one of the first `count`.
std::string to_mask(const Rows& rows, std::size_t count) {
  std::string mask(std::max(count, rows.empty() ? 0 : rows.back() + 1), '0');
  for (const std::size_t row : rows) mask[row] = '1';
  return mask;
}

Rows from_mask(const std::string& mask) {
  require(mask.find_first_not_of("01") == std::string::npos, "data");
  Rows rows;
  for (std::size_t row = 0; row < mask.size(); ++row) {
    if (mask[row] == '1') rows.push_back(row);
  }
  return rows;
}

Json data_to_json(const CheckpointData& data) {
  Json inputs = Json::array();
  for (const Schema::Input& input : data.schema.inputs) {
    inputs.push_back({{"column", input.column + 1}, {"categorical", input.categorical}});
  }
  return {{"inputs", inputs},
          {"group", data.schema.group ? *data.schema.group + 1 : 0},
          {"encoding", nlohmann::json(data.encoding)},
          {"training_rows", to_mask(data.rows.training, data.rows.table_rows)},
          {"validation_rows", to_mask(data.rows.held_out, 0)}};
}

CheckpointData read_data(const nlohmann::json& json) {
  CheckpointData data;
  json.at("encoding").get_to(data.encoding);
  Schema& schema = data.schema;
  schema.task = data.encoding.task;
  for (const TargetColumn& target : data.encoding.targets)
    schema.targets.push_back(target.position);
  for (const nlohmann::json& input : json.at("inputs")) {
    const auto column = read_whole<std::size_t>(input, "column");
    require(column >= 1 && column <= data.encoding.table_width, "data");
    schema.inputs.push_back({column - 1, input.at("categorical")});
  }
  if (const auto group = read_whole<std::size_t>(json, "group"); group > 0)
    schema.group = group - 1;
  const std::string training = json.at("training_rows");
  data.rows = {{from_mask(training), from_mask(json.at("validation_rows"))}, training.size()};
  require(!schema.inputs.empty() && !data.rows.training.empty(), "data");
  return data;
}

Json pool_to_json(const Checkpoint& checkpoint) {
  const Snapshot& snapshot = checkpoint.snapshot;
  Json sources = Json::array();
  for (const auto& [source, wiring] : checkpoint.sources) {
    sources.push_back({{"name", source->name},
                       {"network", network_to_json(source->network)},
                       {"wiring", matrix_to_json(wiring)}});
  }
  Json recruits = Json::array();
  for (std::size_t index = 0; index < snapshot.recruits.size(); ++index) {
    const auto& [candidate, score, epoch] = snapshot.recruits[index];
    recruits.push_back({{"candidate", candidate.index},
                        {"source", candidate.source},
                        {"fan_in", candidate.fan_in},
                        {"score", score},
                        {"epoch", epoch},
                        {"weights", matrix_to_json(snapshot.frozen[index])}});
  }
  return {{"epochs", snapshot.epochs},
          {"random_state", snapshot.random_state},
          {"sources", sources},
          {"recruits", recruits},
          {"output_weights", matrix_to_json(snapshot.outputs.values)},
          {"output_steps", matrix_to_json(snapshot.outputs.steps)},
          {"output_slopes", matrix_to_json(snapshot.outputs.slopes)},
          {"best_hidden", snapshot.best.hidden},
          {"best_error", snapshot.best.validation_error},
          {"best_weights", matrix_to_json(snapshot.best_outputs)}};
}

void read_pool(const nlohmann::json& document, Checkpoint& checkpoint) {
  read_sources(document, checkpoint);
  const std::vector<int> units = read_recruits(document, checkpoint);

  Snapshot& snapshot = checkpoint.snapshot;
  snapshot.epochs = read_whole(document, "epochs");
  snapshot.random_state = read_whole<std::uint32_t>(document, "random_state");
  snapshot.best = {read_whole(document, "best_hidden"), 0, document.at("best_error")};
  snapshot.has_training_error = checkpoint.version > 1;
  require(snapshot.best.hidden < std::ssize(units) - 1, "best_hidden");
  require(snapshot.random_state != 0, "random_state");
  require(snapshot.best.validation_error >= 0, "best_error");
  const auto read = [&](const std::string& field, int rows) {
    return read_matrix(document, field, rows, checkpoint.shape.outputs, checkpoint.formats);
  };
  snapshot.outputs = {read("output_weights", units.back()), read("output_steps", units.back()),
                      read("output_slopes", units.back())};
  const auto steps = snapshot.outputs.steps.array();
  require(!checkpoint.formats || (steps >= 0 && steps <= 1).all(), "output_steps");
  snapshot.best_outputs = read("best_weights", units[snapshot.best.hidden]);
}

}  // namespace

void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
  Json document{{"seed", checkpoint.seed},
                {"settings", checkpoint.settings},
                {"data", data_to_json(checkpoint.data.value())},
                {"rows_hash", checkpoint.rows_hash},
                {"inputs", checkpoint.shape.inputs},
                {"outputs", checkpoint.shape.outputs},
                {"formats", formats_to_json(checkpoint.formats)}};
  const std::optional<DescentState>& descent = checkpoint.snapshot.descent;
  document.update(descent ? Json{{"whole_net", descent_to_json(*descent)}}
                          : pool_to_json(checkpoint));
  save_document(path, kCheckpointFile, document);
}

Checkpoint load_checkpoint(const std::filesystem::path& path) {
  Checkpoint checkpoint;
  load_document(path, kCheckpointFile, [&checkpoint](const nlohmann::json& document) {
    checkpoint.version = document.at("version");
    if (checkpoint.version > 1) checkpoint.data = read_data(document.at("data"));
    checkpoint.seed = read_whole<std::uint64_t>(document, "seed");
    document.at("settings").get_to(checkpoint.settings);
    checkpoint.rows_hash = document.at("rows_hash");
    checkpoint.shape = {read_whole<std::int16_t>(document, "inputs"),
                        read_whole<std::int16_t>(document, "outputs")};
    checkpoint.formats = formats_from_json(document.at("formats"));
    if (document.contains("whole_net")) {
      checkpoint.snapshot.descent = descent_from_json(document["whole_net"], checkpoint.shape);
    } else {
      read_pool(document, checkpoint);
    }
  });
  return checkpoint;
}

}  // namespace cascore
