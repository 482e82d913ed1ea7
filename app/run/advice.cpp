#include "app/run/advice.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sw/data/cell_text.h"

namespace cascore {
namespace {

using Advice = std::optional<std::string>;

/// Whether wrong answers are mostly a neighbouring class. Classes that are numbers are in order.
bool misses_narrowly(const Encoding& encoding, const AnsweredRows& training,
                     const AnsweredRows& judged) {
  struct Distances {
    double weight = 0;
    double beyond_next = 0;

    void add(int first, int second, double times) {
      if (first == second) return;
      weight += times;
      beyond_next += times * (std::abs(first - second) - 1);
    }
  };
  Distances misses;
  for (const AnsweredRows* part : {&training, &judged}) {
    for (Eigen::Index row = 0; const int truth : part->rows.answers.classes) {
      const auto answer = static_cast<int>(encoding.decode_class(part->outputs, row++));
      if (truth != Answers::kUnseenClass) misses.add(truth, answer, 1);
    }
  }
  Distances by_chance;
  const std::vector<std::size_t> sizes = class_sizes(encoding, training.rows.answers);
  for (int first = 0; first < std::ssize(sizes); ++first) {
    for (int second = 0; second < first; ++second) {
      by_chance.add(first, second, static_cast<double>(sizes[first] * sizes[second]));
    }
  }
  constexpr double kClearlyNearer = 0.7;
  return misses.beyond_next / misses.weight <
         kClearlyNearer * by_chance.beyond_next / by_chance.weight;
}

Advice suggest_regression(const Encoding& encoding, const AnsweredRows& training,
                          const AnsweredRows& judged) {
  constexpr double kPoorError = 0.2;
  const auto is_number = [](const std::string& label) { return parse_number(label).has_value(); };
  if (encoding.classes.size() < 3 || encoding.targets.size() > 1 ||
      !std::ranges::all_of(encoding.classes, is_number) ||
      encoding.error(judged.outputs, judged.rows.answers) < kPoorError ||
      !misses_narrowly(encoding, training, judged)) {
    return std::nullopt;
  }
  return fmt::format(
      "the {} values of {} were taken for classes, and wrong answers lie near the right one; if it "
      "is a count or an amount, pass --task regress",
      encoding.classes.size(), excerpt(encoding.targets[0].name));
}

/// The smallest class that is far rarer than the commonest, and passes a test.
template <typename Test>
std::optional<std::size_t> find_rare_class(const std::vector<std::size_t>& sizes, Test test) {
  constexpr std::size_t kFarRarer = 3;
  constexpr std::size_t kMoreThanASlip = 3;
  const std::size_t commonest = sizes.empty() ? 0 : std::ranges::max(sizes);
  std::optional<std::size_t> rarest;
  for (std::size_t label = 0; label < sizes.size(); ++label) {
    if (sizes[label] < kMoreThanASlip || kFarRarer * sizes[label] > commonest) continue;
    if (test(label) && (!rarest || sizes[label] < sizes[*rarest])) rarest = label;
  }
  return rarest;
}

Advice suggest_balance(const RunResult& result, const AnsweredRows& training,
                       const AnsweredRows& judged) {
  const Encoding& encoding = result.encoding;
  if (result.settings.balance || encoding.task != Task::kClassify) return std::nullopt;
  const auto in_training = assess(encoding, training.rows, training, false).recall;
  const auto recall = assess(encoding, training.rows, judged, false).recall;
  const auto missed =
      find_rare_class(class_sizes(encoding, training.rows.answers), [&](std::size_t label) {
        return recall[label].value_or(in_training[label].value_or(1)) <= 0.5;
      });
  if (!missed) return std::nullopt;
  return fmt::format(
      "the net misses half or more of the rare class {}; with --balance, each class counts as much "
      "as any other",
      excerpt(encoding.classes[*missed]));
}

/// Held-out rows can starve a small, intricate problem. In a large one, or one with a rare class,
/// a high training error has other causes, and learning the rows by heart would only hide it.
Advice suggest_fit(const RunResult& result, const AnsweredRows& training) {
  constexpr Eigen::Index kSmallTable = 500;
  const Settings& settings = result.settings;
  if (settings.goal != Goal::kGeneralize || result.outcome->stop != Stop::kValidation) {
    return std::nullopt;
  }
  if (settings.target_error > 0) {
    return "validation stopped the growth before --target-error was met; --goal fit would go on";
  }
  const Encoding& encoding = result.encoding;
  if (training.outputs.rows() > kSmallTable ||
      find_rare_class(class_sizes(encoding, training.rows.answers),
                      [](std::size_t /*label*/) { return true; }) ||
      result.errors.train <= assess(encoding, training.rows, training, false).baseline_error / 2) {
    return std::nullopt;
  }
  return "validation stopped the growth while the training error was still high; only if the rows "
         "are free of noise and each one matters, as in a puzzle, try --goal fit";
}

}  // namespace

Notes advise(const RunResult& result, const AnsweredRows& training, const AnsweredRows& judged) {
  Notes notes;
  if (result.outcome->stop == Stop::kPaused) return notes;
  if (result.assessment && !result.assessment->beats_guessing) {
    notes.push_back(fmt::format(
        "the net is no better than guessing: the {} rows show no clear gain over always giving {}",
        result.errors.test ? "test" : "validation",
        result.encoding.task == Task::kClassify ? "the commonest class" : "the mean"));
  }
  Advice advice = suggest_regression(result.encoding, training, judged);
  if (!advice) advice = suggest_balance(result, training, judged);
  if (!advice) advice = suggest_fit(result, training);
  if (advice) notes.push_back(*advice);
  return notes;
}

}  // namespace cascore
