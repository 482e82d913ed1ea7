#include "app/report/sweep_report.h"

#include <nlohmann/json.hpp>

#include "app/sweep/ranking_text.h"

namespace cascore {

using Json = nlohmann::ordered_json;

Json sweep_report(const std::string& data, const std::string& lede, const Ranking& ranking) {
  const auto number = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  const std::string measure = ranking.judged_measure();
  Json points = Json::array();
  for (std::size_t index = 0; index < ranking.points.size(); ++index) {
    const PointResult& point = ranking.points[index];
    points.push_back({{"name", point_name(ranking, index)},
                      {"values", ranking.grid.points[index]},
                      {"error", number(point.mean(measure))},
                      {"cycles", number(point.mean("cycles"))},
                      {"area", number(point.area)},
                      {"pareto", point.pareto},
                      {"smallest", point.smallest}});
  }
  return {{"kind", "sweep"},
          {"title", data},
          {"lede", lede},
          {"keys", ranking.grid.keys},
          {"classifies", ranking.classifies},
          {"judged_on", ranking.judged_rows()},
          {"max_error", number(ranking.max_error)},
          {"verdict", verdict_text(ranking)},
          {"front", front_text(ranking)},
          {"notes", refusal_texts(ranking)},
          {"points", points},
          {"table", columns_of(ranking)}};
}

}  // namespace cascore
