#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "app/experiment/experiment.h"
#include "sw/data/problem.h"
#include "sw/data/shapes.h"
#include "sw/run/settings.h"

namespace cascore {

/// The rows of a target or a source, read once and then dealt out for each seed.
class DataSet {
 public:
  /// Random points that a shape is tested on, unless it has other test rows.
  static constexpr int kShapeTestPoints = 200;

  /// Files are looked for in `folder`. Throws InputError.
  DataSet(const DataSpec& spec, const std::optional<std::filesystem::path>& folder);

  [[nodiscard]] Problem problem_for(std::uint64_t seed) const;
  [[nodiscard]] Goal default_goal() const { return default_goal_; }

 private:
  Problem problem_;
  Goal default_goal_;
  double test_fraction_;
  std::optional<Figure> figure_;
};

}  // namespace cascore
