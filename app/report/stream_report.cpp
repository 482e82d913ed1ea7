#include "app/report/stream_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/report/fits.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

/// A point at the last sample of each stretch that had a target.
Json points_over_time(const Trend& trend, Task task) {
  Json points = Json::array();
  std::int64_t end = 0;
  for (const ErrorTally& stretch : trend.stretches()) {
    end = std::min(end + trend.stretch_samples(), trend.samples());
    if (const auto error = stretch.error(task)) points.push_back({{"x", end}, {"y", *error}});
  }
  return points;
}

}  // namespace

void add_stream_to_report(Json& report, const StreamScore& score, const Encoding& encoding) {
  report["over_time"] = {{"stretch", score.curve.stretch_samples()},
                         {"learning", points_over_time(score.curve, encoding.task)},
                         {"frozen", points_over_time(score.frozen_curve, encoding.task)}};
  add_fit(report, "stream", score.scatter, encoding);
}

Json stream_report(const std::string& data, const StreamScore& score, const Encoding& encoding,
                   const Json& run, const std::string& summary) {
  Json report{{"kind", "stream"},
              {"title", data},
              {"targets", encoding.decoded_names()},
              {"run", run},
              {"summary", summary}};
  if (!run.contains("mismatch")) add_stream_to_report(report, score, encoding);
  return report;
}

}  // namespace cascore
