#include "app/report/maps.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kSide = 220;
constexpr int kShades = 17;
constexpr int kUncertain = -1;
/// A class needs this lead. With two, grey is then the middle fifth of the output's range.
constexpr float kLeastLead = 0.4F;
constexpr int kMostStages = 36;
constexpr std::size_t kMostPoints = 1500;

/// The scaled values of one input that a map spans: the training rows, and a margin.
struct Axis {
  explicit Axis(const Eigen::VectorXf& values) {
    const float margin = (values.maxCoeff() - values.minCoeff()) / 25;
    low = values.minCoeff() - margin;
    high = values.maxCoeff() + margin;
  }
  [[nodiscard]] float centre_of(int cell) const {
    return low + (high - low) * (static_cast<float>(cell) + 0.5F) / kSide;
  }

  float low;
  float high;
};

RowMatrix grid_over(const Axis& across, const Axis& up) {
  RowMatrix points(kSide * kSide, 2);
  for (int point = 0; point < kSide * kSide; ++point) {
    points(point, 0) = across.centre_of(point % kSide);
    points(point, 1) = up.centre_of(kSide - 1 - point / kSide);
  }
  return points;
}

template <typename Level>
std::vector<int> map_of(Level level_at) {
  std::vector<int> runs;
  for (int point = 0; point < kSide * kSide; ++point) {
    const int level = level_at(point);
    if (runs.empty() || runs[runs.size() - 2] != level) runs.insert(runs.end(), {level, 0});
    ++runs.back();
  }
  return runs;
}

int shade_of(float value) {
  return static_cast<int>(std::lround((std::clamp(value, -1.0F, 1.0F) + 1) / 2 * (kShades - 1)));
}

std::vector<int> decision_map(RowMatrix outputs, const RunResult& result) {
  const Encoding& encoding = result.encoding;
  if (encoding.task == Task::kRegress) {
    return map_of([&](int point) { return shade_of(outputs(point, 0)); });
  }
  // A net of the published recipe returns what its sigmoids take in.
  if (result.parameters.published) outputs = outputs.array().tanh();
  return map_of([&](int point) {
    const auto best = static_cast<int>(encoding.decode_class(outputs, point));
    float lead = 2 * std::abs(outputs(point, 0));
    if (outputs.cols() > 1) {
      const float top = std::exchange(outputs(point, best), std::numeric_limits<float>::lowest());
      lead = top - outputs.row(point).maxCoeff();
    }
    return lead < kLeastLead ? kUncertain : best;
  });
}

/// The (first) value of the net's last recruit, stretched to span -1 to 1.
std::vector<int> recruit_map(Network network, const RowMatrix& grid) {
  const Hidden& last = network.hidden.back();
  const Eigen::Index units = network.outputs.rows();
  network.outputs = Eigen::VectorXd::Unit(units, units - last.width());
  RowMatrix values = evaluate(network, grid);
  const Function function = last.source ? last.source->network.output_function : last.function;
  if (function == Function::kSigmoid) values *= 2;
  if (function == Function::kGaussian) values = values.array() * 2 - 1;
  return map_of([&](int point) { return shade_of(values(point, 0)); });
}

/// The sizes of the net to draw: all that are on record, or evenly spaced ones.
std::vector<int> sizes_to_draw(const Record& record, int hidden) {
  std::vector<int> sizes;
  const int stride = hidden / kMostStages + 1;
  for (const auto& [size, outputs] : record.stage_outputs) {
    if (size < hidden && size % stride == 0) sizes.push_back(size);
  }
  sizes.push_back(hidden);
  return sizes;
}

/// Each is its place in the map, from 0 to 1, and its level.
Json training_points(const EncodedRows& rows, const Axis& across, const Axis& up, Task task) {
  const auto place = [](const Axis& axis, float value) {
    return std::round(1e4 * (value - axis.low) / (axis.high - axis.low)) / 1e4;
  };
  const Samples& samples = rows.samples;
  Rows shown(samples.rows());
  std::ranges::iota(shown, 0);
  std::shuffle(shown.begin(), shown.end(), std::mt19937());
  shown.resize(std::min(shown.size(), kMostPoints));
  Json points = Json::array();
  for (const std::size_t row : shown) {
    points.push_back(
        {place(across, samples.inputs(row, 0)), place(up, samples.inputs(row, 1)),
         task == Task::kClassify ? rows.answers.classes[row] : shade_of(samples.targets(row, 0))});
  }
  return points;
}

Json axis_json(const Axis& axis, const NetworkInput& input) {
  return {{"name", input.name},
          {"low", input.map.invert(axis.low)},
          {"high", input.map.invert(axis.high)}};
}

}  // namespace

Json plane_maps(const RunResult& result) {
  const Network& returned = result.outcome.value().network;
  if (returned.inputs != 2) return nullptr;
  const Record& record = result.record.value();
  const EncodedRows& training = result.rows.value().training;
  const Axis across(training.samples.inputs.col(0));
  const Axis up(training.samples.inputs.col(1));
  const RowMatrix grid = grid_over(across, up);

  Json stages = Json::array();
  const auto hidden = static_cast<int>(returned.hidden.size());
  for (const int size : sizes_to_draw(record, hidden)) {
    Network network = returned;
    network.hidden.resize(size);
    if (size < hidden) network.outputs = record.stage_outputs.at(size);
    stages.push_back(
        {{"hidden", size},
         {"train_error",
          result.encoding.error(evaluate(network, training.samples.inputs), training.answers)
              .value()},
         {"decision", decision_map(evaluate(network, grid), result)},
         {"recruit", size > 0 ? Json(recruit_map(network, grid)) : Json()}});
  }
  const std::vector<NetworkInput> inputs = result.encoding.network_inputs();
  return {{"side", kSide},
          {"shades", kShades},
          {"across", axis_json(across, inputs[0])},
          {"up", axis_json(up, inputs[1])},
          {"points", training_points(training, across, up, result.encoding.task)},
          {"stages", stages}};
}

}  // namespace cascore
