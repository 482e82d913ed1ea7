#include "app/report/run_report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "app/report/fits.h"
#include "app/report/maps.h"
#include "app/report/stream_report.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

/// A long curve is thinned, but keeps both ends of each descent.
Json curve_of(const std::vector<Record::Point>& points) {
  constexpr std::size_t kEnoughPoints = 4000;
  const std::size_t stride = points.size() / kEnoughPoints + 1;
  Json curve = Json::array();
  for (std::size_t index = 0; index < points.size(); ++index) {
    const auto& [epoch, hidden, rmse] = points[index];
    if (index % stride == 0 || index + 1 == points.size() ||
        points[index - 1].hidden != points[index + 1].hidden) {
      curve.push_back({{"x", epoch}, {"y", rmse}, {"hidden", hidden}});
    }
  }
  return curve;
}

/// A weight from each unit. Where a recruit takes several from one, it is the strongest.
std::vector<double> strongest(const Eigen::MatrixXd& weights) {
  std::vector<double> result;
  for (const auto& row : weights.rowwise()) {
    const double weight = -row.minCoeff() > row.maxCoeff() ? row.minCoeff() : row.maxCoeff();
    result.push_back(std::round(weight * 1e3) / 1e3);
  }
  return result;
}

Json cascade_of(const Network& network, const Encoding& encoding) {
  Json cascade{{"inputs", Json::array()}, {"recruits", Json::array()}, {"outputs", Json::array()}};
  for (const NetworkInput& input : encoding.network_inputs())
    cascade["inputs"].push_back(input.name);
  for (const Hidden& hidden : network.hidden) {
    cascade["recruits"].push_back({{"source", hidden.source ? Json(hidden.source->name) : Json()},
                                   {"width", hidden.width()},
                                   {"weights", strongest(hidden.weights)}});
  }
  const std::vector<std::string> names =
      encoding.task == Task::kClassify && network.outputs.cols() > 1 ? encoding.classes
                                                                     : encoding.decoded_names();
  for (Eigen::Index output = 0; output < network.outputs.cols(); ++output) {
    cascade["outputs"].push_back(
        {{"name", names.at(output)}, {"weights", strongest(network.outputs.col(output))}});
  }
  return cascade;
}

/// Counts by true class and then by answer. A last row holds classes that training never saw.
Json confusion_of(const RowMatrix& outputs, const Answers& answers, const Encoding& encoding) {
  const std::size_t classes = encoding.classes.size();
  std::vector counts(classes + 1, std::vector<std::int64_t>(classes));
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    const int truth = answers.classes[row];
    ++counts[truth == Answers::kUnseenClass ? classes : truth][encoding.decode_class(outputs, row)];
  }
  return counts;
}

void add_range(Json& ranges, const std::string& name, const Magnitudes& sizes,
               const Format& format) {
  if (sizes.nonzero() == 0) return;
  ranges.push_back({{"name", name},
                    {"count", sizes.count()},
                    {"zeros", sizes.count() - sizes.nonzero()},
                    {"least", sizes.least()},
                    {"greatest", sizes.greatest()},
                    {"bulk", {sizes.octave_of(0.05), sizes.octave_of(0.95) + 1}},
                    {"bits", format.bits},
                    {"fraction", format.fraction}});
}

/// A run in floating point is set against the chip that it would otherwise have run on.
Json ranges_of(const RunResult& result, const RowMatrix& training_outputs) {
  const Formats formats = formats_of(result.settings.chip);
  const Record& record = *result.record;
  Magnitudes inputs;
  Magnitudes outputs;
  Magnitudes frozen;
  inputs.add_all(result.rows->training.samples.inputs);
  outputs.add_all(training_outputs);
  for (const Hidden& hidden : result.outcome->network.hidden) frozen.add_all(hidden.weights);

  Json ranges = Json::array();
  add_range(ranges, "scaled inputs", inputs, formats.value);
  add_range(ranges, "outputs", outputs, formats.value);
  add_range(ranges, "output weights", record.output_weights, formats.weight);
  add_range(ranges, "candidate weights", record.candidate_weights, formats.weight);
  add_range(ranges, result.parameters.whole_net ? "hidden weights" : "frozen weights", frozen,
            formats.weight);
  add_range(ranges, "mean errors", record.mean_errors, Formats::mean());
  return ranges;
}

Json cycles_of(const RunResult& result) {
  if (!result.counters) return nullptr;
  Json cycles = Json::object();
  std::int64_t rest = result.counters->cycles;
  for (const auto& [kind, count] : result.record->cycles) {
    cycles[std::string(name(kind))] = count;
    rest -= count;
  }
  if (result.stream) {
    cycles[result.record->stalled ? "stream_and_stalls" : "stream"] = rest;
  } else if (result.record->stalled) {
    cycles["stalls"] = rest;
  }
  return cycles;
}

}  // namespace

Json run_report(const std::string& data, const Notes& data_notes, const RunResult& result,
                const Json& run, const std::string& summary) {
  Json report{
      {"kind", "run"}, {"title", data}, {"notes", data_notes}, {"run", run}, {"summary", summary}};
  if (!result.outcome) return report;
  const Network& network = result.outcome->network;
  const Record& record = result.record.value();
  const Prepared& rows = result.rows.value();

  report["classes"] = result.encoding.classes;
  report["curves"] = {{"training", curve_of(record.training)},
                      {"validation", curve_of(record.validation)},
                      {"installed", record.installed}};
  report["cascade"] = cascade_of(network, result.encoding);
  report["maps"] = plane_maps(result);
  report["cycles"] = cycles_of(result);
  report["confusion"] = Json::object();
  for (const auto& [name, part] : {std::pair{"training", &rows.training},
                                   {"validation", &rows.validation},
                                   {"test", &rows.test}}) {
    if (part->empty()) continue;
    const RowMatrix outputs =
        evaluate(part == &rows.validation ? result.outcome->validated_network() : network,
                 part->samples.inputs);
    if (part == &rows.training) report["ranges"] = ranges_of(result, outputs);
    if (result.encoding.task == Task::kClassify) {
      report["confusion"][name] = confusion_of(outputs, part->answers, result.encoding);
    }
    Scatter scatter;
    scatter.add(result.encoding, outputs, part->answers);
    add_fit(report, name, scatter, result.encoding);
  }
  if (result.stream) add_stream_to_report(report, *result.stream, result.encoding);
  return report;
}

}  // namespace cascore
