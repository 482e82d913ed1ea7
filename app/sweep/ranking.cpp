#include "app/sweep/ranking.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "app/sweep/sweep.h"
#include "sw/base/input_error.h"
#include "sw/chip/area.h"
#include "sw/data/cell_text.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;
/// Area, cycles and error: the order in which the smallest chip is chosen.
using Costs = std::array<double, 3>;

bool dominates(const Costs& one, const Costs& other) {
  return one != other && std::ranges::equal(one, other, std::less_equal());
}

/// Equal counts of errors give means that differ in their last bits, with the order of the sum.
double settled(double mean) { return parse_number(fmt::format("{:.12g}", mean)).value_or(mean); }

PointResult summarise_point(const Sweep& sweep, int point, const Journal& journal) {
  PointResult result;
  std::map<std::string, Observations> samples;
  int solved = 0;
  for (int seed = 0; seed < sweep.seeds(); ++seed) {
    const Json run = sweep.result(point * sweep.seeds() + seed, journal);
    result.refusal = run.value("refused", "");
    if (!result.refusal.empty()) return result;
    solved += run.at("solved") == true ? 1 : 0;
    for (const char* measure : {"hidden", "epochs", "train_error", "validation_error", "test_error",
                                "stream_error", "cycles", "saturations"}) {
      if (run.value(measure, Json()).is_number()) samples[measure].push_back(run[measure]);
    }
  }
  for (const auto& [measure, sample] : samples) {
    Estimate& estimate = result.means[measure] = estimate_mean(sample).value();
    estimate.mean = settled(estimate.mean);
  }
  const Settings& settings = sweep.designs()[point].settings.value();
  if (settings.score_threshold > 0 || settings.target_error > 0) result.solved = solved;
  if (settings.engine != Engine::kFloat) result.area = std::round(area_estimate(settings.chip));
  return result;
}

}  // namespace

std::optional<double> PointResult::mean(const std::string& measure) const {
  const auto found = means.find(measure);
  return found != means.end() ? std::optional(found->second.mean) : std::nullopt;
}

std::string Ranking::judged_measure() const {
  for (const char* measure : {"stream_error", "validation_error"}) {
    const auto has_it = [&](const PointResult& point) { return point.means.contains(measure); };
    if (std::ranges::any_of(points, has_it)) return measure;
  }
  return "train_error";
}

std::string Ranking::judged_rows() const {
  const std::string measure = judged_measure();
  return measure == "train_error" ? "training" : measure.substr(0, measure.find('_'));
}

void Ranking::rank() {
  constexpr double kWorst = std::numeric_limits<double>::infinity();
  const std::string measure = judged_measure();
  std::vector<std::pair<Costs, PointResult*>> ranked;
  for (PointResult& point : points) {
    if (const auto error = point.mean(measure)) {
      ranked.emplace_back(
          Costs{point.area.value_or(kWorst), point.mean("cycles").value_or(kWorst), *error},
          &point);
    }
  }
  std::ranges::sort(ranked);
  bool seeking = max_error.has_value();
  for (const auto& [costs, point] : ranked) {
    point->pareto = std::ranges::none_of(
        ranked, [&own = costs](const auto& other) { return dominates(other.first, own); });
    point->smallest = seeking && point->area && costs.back() <= *max_error;
    seeking = seeking && !point->smallest;
  }
}

std::vector<PointResult> summarise(const Sweep& sweep, const Journal& journal) {
  std::vector<PointResult> points;
  points.reserve(sweep.designs().size());
  for (int point = 0; point < std::ssize(sweep.designs()); ++point) {
    points.push_back(summarise_point(sweep, point, journal));
  }
  return points;
}

double parse_max_error(const std::string& text, bool classifies) {
  const bool is_percent = classifies && text.ends_with('%');
  const double number =
      parse_number(text.substr(0, text.size() - (is_percent ? 1 : 0))).value_or(-1);
  const double error = is_percent ? settled(number / 100) : number;
  if (error >= 0 && (!classifies || error < 1)) return error;
  throw InputError(fmt::format("--max-error is '{}', and must be {}", text,
                               classifies ? "a misclassified share below 1, such as 0.05 or 5%"
                                          : "an RMSE in the target's units"));
}

}  // namespace cascore
