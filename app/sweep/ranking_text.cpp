#include "app/sweep/ranking_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "sw/data/csv_writer.h"

namespace cascore {
namespace {

using Row = const PointResult&;

std::string grouped(std::optional<double> count) {
  return count ? fmt::to_string(fmt::group_digits(static_cast<std::uint64_t>(std::llround(*count))))
               : "";
}

std::string error_text(const Ranking& ranking, double error) {
  return ranking.classifies ? fmt::format("{:.2f}%", 100 * error) : fmt::format("{:.4g}", error);
}

std::string judged_name(const Ranking& ranking) {
  return fmt::format("{} {}", ranking.judged_rows(), ranking.classifies ? "error" : "RMSE");
}

std::string mark_of(Row point) {
  if (!point.refusal.empty()) return "refused";
  if (point.smallest) return "front, smallest";
  return point.pareto ? "front" : "";
}

}  // namespace

std::vector<TextColumn> columns_of(const Ranking& ranking) {
  std::vector<TextColumn> columns;
  for (std::size_t key = 0; key < ranking.grid.keys.size(); ++key) {
    TextColumn& column = columns.emplace_back(1, ranking.grid.keys[key]);
    for (const Grid::Point& point : ranking.grid.points) column.push_back(point[key]);
  }
  const auto add = [&](const std::string& heading, const std::function<std::string(Row)>& cell) {
    add_column(columns, heading, ranking.points, cell);
  };
  add("solved",
      [&](Row row) { return row.solved ? fmt::format("{}/{}", *row.solved, ranking.seeds) : ""; });
  add("hidden",
      [](Row row) { return row.mean("hidden") ? fmt::format("{:.1f}", *row.mean("hidden")) : ""; });
  for (const std::string part : {"train", "validation", "test", "stream"}) {
    const std::string measure = part + "_error";
    const bool is_judged = measure == ranking.judged_measure();
    add(part + (ranking.classifies ? " error" : " RMSE"), [&](Row row) -> std::string {
      if (!row.mean(measure)) return "";
      const auto& [mean, margin] = row.means.at(measure);
      return error_text(ranking, mean) +
             (margin && is_judged ? " ± " + error_text(ranking, *margin) : "");
    });
  }
  add("cycles", [](Row row) { return grouped(row.mean("cycles")); });
  add("area", [](Row row) { return grouped(row.area); });
  add("Pareto", mark_of);
  return columns;
}

std::string ranking_csv(const Ranking& ranking) {
  const auto number = [](std::optional<double> value) {
    return value ? fmt::to_string(*value) : "";
  };
  std::vector<std::string> measures{"hidden",     "epochs", "train_error", "validation_error",
                                    "test_error", "cycles", "saturations"};
  if (ranking.judged_measure() == "stream_error") measures.emplace_back("stream_error");
  std::vector<std::string> fields = ranking.grid.keys;
  fields.insert(fields.end(), {"runs", "solved"});
  fields.insert(fields.end(), measures.begin(), measures.end());
  fields.insert(fields.end(), {"area", "pareto", "smallest", "refused"});
  std::string text = csv_line(fields);
  for (std::size_t index = 0; index < ranking.points.size(); ++index) {
    Row point = ranking.points[index];
    fields = ranking.grid.points[index];
    fields.insert(fields.end(),
                  {number(point.refusal.empty() ? ranking.seeds : 0), number(point.solved)});
    for (const std::string& measure : measures) fields.push_back(number(point.mean(measure)));
    fields.insert(fields.end(), {number(point.area), point.pareto ? "1" : "0",
                                 point.smallest ? "1" : "0", point.refusal});
    text += csv_line(fields);
  }
  return text;
}

std::string point_name(const Ranking& ranking, std::size_t point) {
  return fmt::to_string(fmt::join(ranking.grid.assignments(ranking.grid.points.at(point)), " "));
}

std::string front_text(const Ranking& ranking) {
  const auto& points = ranking.points;
  const bool has_cycles = std::ranges::any_of(points, [](Row row) { return !!row.mean("cycles"); });
  const bool has_area = std::ranges::any_of(points, [](Row row) { return !!row.area; });
  return fmt::format("The Pareto front weighs {}{}{}.", judged_name(ranking),
                     has_cycles ? ", cycles" : "",
                     has_area ? " and area (estimated logic cells)" : "");
}

std::string verdict_text(const Ranking& ranking) {
  if (!ranking.max_error) return "";
  const std::string wanted = fmt::format("a mean {} of at most {}", judged_name(ranking),
                                         error_text(ranking, *ranking.max_error));
  const auto found = std::ranges::find(ranking.points, true, &PointResult::smallest);
  if (found == ranking.points.end()) return fmt::format("No chip here has {}.", wanted);
  return fmt::format("The smallest chip with {} is {}: {} in about {} logic cells.", wanted,
                     point_name(ranking, found - ranking.points.begin()),
                     error_text(ranking, found->mean(ranking.judged_measure()).value()),
                     grouped(found->area));
}

std::vector<std::string> refusal_texts(const Ranking& ranking) {
  std::vector<std::string> texts;
  for (std::size_t point = 0; point < ranking.points.size(); ++point) {
    const std::string& reason = ranking.points[point].refusal;
    if (!reason.empty()) texts.push_back(point_name(ranking, point) + " is refused: " + reason);
  }
  return texts;
}

}  // namespace cascore
