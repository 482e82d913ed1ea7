#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "app/experiment/results.h"
#include "sw/data/csv_writer.h"

namespace cascore {
namespace {

std::string interval(const std::optional<Estimate>& estimate, std::string_view format,
                     double scale = 1) {
  if (!estimate) return "";
  const auto number = [&](double value) {
    return fmt::format(fmt::runtime(format), scale * value);
  };
  return number(estimate->mean) + (estimate->margin ? " ± " + number(*estimate->margin) : "");
}

std::string share(std::optional<int> count, int runs) {
  return count ? fmt::format("{}/{}", *count, runs) : "";
}

/// `a` for the first subset; past `z`, the letters come again with a number.
std::string subset_letters(const TargetResult& target, std::size_t condition) {
  constexpr std::size_t kLetters = 26;
  std::string letters;
  for (std::size_t subset = 0; subset < target.subsets.size(); ++subset) {
    if (std::ranges::count(target.subsets[subset], condition) == 0) continue;
    letters += static_cast<char>('a' + subset % kLetters);
    if (subset >= kLetters) letters += std::to_string(subset / kLetters);
  }
  return letters;
}

}  // namespace

std::vector<TextColumn> columns_of(const TargetResult& target) {
  using Row = const ConditionResult&;
  std::vector<TextColumn> columns;
  const auto add = [&](const std::string& heading, const std::function<std::string(Row)>& cell) {
    add_column(columns, heading, target.conditions, cell);
  };
  const std::string unit = target.classifies ? " error %" : " RMSE";
  const auto error = [&](const std::optional<Estimate>& estimate) {
    return target.classifies ? interval(estimate, "{:.1f}", 100) : interval(estimate, "{:.3g}");
  };
  add(target.name, [](Row row) { return row.name; });
  add("solved", [](Row row) { return share(row.solved, row.runs); });
  add("epochs", [](Row row) { return interval(row.epochs, "{:.0f}"); });
  add("subset", [&](Row row) { return subset_letters(target, &row - target.conditions.data()); });
  add("hidden", [](Row row) { return interval(row.hidden, "{:.1f}"); });
  add("sources", [](Row row) { return interval(row.sources_recruited, "{:.1f}"); });
  add("exactly",
      [](Row row) { return row.solved ? share(row.exactly_the_sources, row.runs) : ""; });
  add("train" + unit, [&](Row row) {
    // On a die, a net that met its goal can still get rows wrong.
    const bool perfect = row.solved == row.runs && (!row.train_error || row.train_error->mean == 0);
    return perfect ? "" : error(row.train_error);
  });
  add("test" + unit, [&](Row row) { return error(row.test_error); });
  add("seconds", [](Row row) { return fmt::format("{:.4f}", row.seconds.value().mean); });
  add("published", [](Row row) { return row.published; });
  return columns;
}

std::string results_text(const std::vector<TargetResult>& results) {
  std::string text;
  bool has_subsets = false;
  for (const TargetResult& target : results) {
    text += table_text(columns_of(target)) + "\n";
    has_subsets |= !target.subsets.empty();
  }
  text += "Means, with the half-width of their 95% confidence intervals (Student's t).\n";
  if (has_subsets) {
    text +=
        "Conditions that share a subset letter do not differ in epochs (Welch's t-test on every\n"
        "pair, with Holm's correction, at 5%); a is the fastest subset.\n";
  }
  return text;
}

std::string trials_csv(const std::vector<Trial>& trials) {
  const auto number = [](std::optional<double> value) {
    return value ? fmt::to_string(*value) : "";
  };
  std::string text = csv_line({"target", "condition", "seed", "solved", "epochs", "hidden",
                               "recruited", "train_error", "test_error", "seconds"});
  for (const Trial& trial : trials) {
    text +=
        csv_line({trial.target, trial.condition, std::to_string(trial.seed), number(trial.solved),
                  std::to_string(trial.epochs), std::to_string(trial.hidden),
                  fmt::to_string(fmt::join(trial.recruited, " + ")), number(trial.train_error),
                  number(trial.test_error), number(trial.seconds)});
  }
  return text;
}

}  // namespace cascore
