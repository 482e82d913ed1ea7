#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "sw/learn/parameters.h"
#include "sw/learn/pass.h"
#include "sw/learn/source_program.h"
#include "sw/learn/table_map.h"

namespace cascore {

/// Who competes for each place in the net: single neurons, then the copies of each source.
class Pool {
 public:
  explicit Pool(const Parameters& parameters, std::vector<SourceProgram> sources = {})
      : parameters_(parameters), sources_(std::move(sources)) {}

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] const std::vector<SourceProgram>& sources() const { return sources_; }
  [[nodiscard]] const SourceProgram& program(int source) const { return sources_.at(source - 1); }

  template <typename Each>
  void for_each_cohort(const Pass& pass, Each each) const {
    // With siblings, pass.fan_in leaves out the deepest layer, and the others see every unit.
    const bool split = parameters_.siblings;
    const int siblings = split ? parameters_.pool / 2 : 0;
    const int fan_in = split ? pass.units : pass.fan_in;
    if (siblings > 0) each(cohort_of({0, 0, pass.fan_in}, siblings));
    each(cohort_of({siblings, 0, fan_in}, parameters_.pool - siblings));
    const int copies = parameters_.sources.copies;
    for (int source = 1; source <= parameters_.sources.count; ++source) {
      each(cohort_of({parameters_.pool + (source - 1) * copies, source, fan_in}, copies));
    }
  }

  /// A candidate, and the `size - 1` after it.
  [[nodiscard]] Cohort cohort_of(const Candidate& candidate, int size = 1) const {
    Cohort cohort{candidate.index, size, candidate.source, candidate.fan_in};
    if (candidate.source != 0) {
      cohort.inputs = program(candidate.source).inputs;
      cohort.outputs = program(candidate.source).outputs;
    }
    return cohort;
  }

  /// The most units that one recruit can add.
  [[nodiscard]] int widest() const {
    int units = 1;
    for (const SourceProgram& source : sources_) units = std::max(units, source.outputs);
    return units;
  }

  /// The most units that the net can come to have.
  [[nodiscard]] int max_units() const {
    const int limit = parameters_.sources.unit_limit;
    const int units = parameters_.shape.first_units() + parameters_.max_hidden * widest();
    return limit > 0 ? std::min(units, limit - 1 + widest()) : units;
  }

  /// The most weights that a column of the table can come to have.
  [[nodiscard]] int max_weights() const {
    const int outputs = parameters_.shape.outputs;
    int weights = max_units() + outputs;
    for (const SourceProgram& source : sources_) {
      weights = std::max(weights, max_units() * source.inputs + source.outputs * outputs);
    }
    return weights;
  }

 private:
  Parameters parameters_;
  std::vector<SourceProgram> sources_;
};

}  // namespace cascore
