#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/experiment/statistics.h"
#include "app/sweep/grid.h"

namespace cascore {

class Journal;
class Sweep;

/// What the seeds of one point came to.
struct PointResult {
  std::string refusal;                    ///< If any of its runs was refused, it has nothing else.
  std::map<std::string, Estimate> means;  ///< By the key that --json has for the measure.
  std::optional<int> solved;              ///< None without a criterion to meet.
  std::optional<double> area;             ///< None in floating point.
  bool pareto = false;
  bool smallest = false;

  [[nodiscard]] std::optional<double> mean(const std::string& measure) const;
};

struct Ranking {
  Grid grid;
  int seeds = 0;
  bool classifies = true;
  std::vector<PointResult> points;  ///< In the order of the grid.
  std::optional<double> max_error;

  /// Points are judged on their stream error or else their validation error, if any has one, and
  /// never on their test error.
  [[nodiscard]] std::string judged_measure() const;
  /// What a person calls the rows of that measure.
  [[nodiscard]] std::string judged_rows() const;

  /// Marks the Pareto front of error, cycles and area, on which a cost that a point lacks counts as
  /// the worst. Of the chips that meet `max_error`, marks the one with the least area; a tie goes
  /// to fewer cycles, then to the lower error. A point without the judged error takes no part.
  void rank();
};

/// The means of each point. The journal must hold every run.
std::vector<PointResult> summarise(const Sweep& sweep, const Journal& journal);

/// Reads --max-error: an RMSE, or a misclassified fraction such as `0.05` or `5%`. Throws
/// InputError.
double parse_max_error(const std::string& text, bool classifies);

}  // namespace cascore
