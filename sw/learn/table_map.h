#pragma once

#include <algorithm>

#include "sw/learn/parameters.h"

namespace cascore {

/// A rectangle of the weight table.
struct Window {
  int row = 0;
  int column = 0;
  int rows = 0;
  int columns = 0;
};

/// Candidates of one kind, which sit side by side in the pool and train in lockstep.
struct Cohort {
  int first = 0;
  int size = 0;
  int source = 0;  ///< Counted from 1; 0 for single neurons.
  int fan_in = 0;
  int inputs = 1;
  int outputs = 1;

  /// A candidate's column starts with these weights: unit by unit, one for each of its inputs.
  [[nodiscard]] constexpr int incoming() const { return fan_in * inputs; }
};

/// Says where weights live. All of them share one table, with a column for each output, candidate
/// or frozen neuron. From the left: three buffers of outputs, two buffers of the pool, then the
/// frozen neurons. A candidate's outgoing weights follow its incoming ones.
struct TableMap {
  static constexpr int kOutputBuffers = 3;
  static constexpr int kPoolBuffers = 2;

  constexpr explicit TableMap(const Parameters& parameters)
      : shape(parameters.shape),
        pool_size(parameters.pool + parameters.sources.count * parameters.sources.copies),
        max_hidden(parameters.whole_net ? 0 : parameters.max_hidden) {}

  [[nodiscard]] constexpr Window outputs(int buffer, int units) const {
    return {0, buffer * shape.outputs, units, shape.outputs};
  }
  /// The weights from some units to the outputs.
  [[nodiscard]] constexpr Window outgoing(int buffer, int first_unit, int units) const {
    return {first_unit, buffer * shape.outputs, units, shape.outputs};
  }
  [[nodiscard]] constexpr int pool_column(int buffer) const {
    return kOutputBuffers * shape.outputs + buffer * pool_size;
  }
  [[nodiscard]] constexpr Window pool(int buffer, const Cohort& cohort) const {
    return {0, pool_column(buffer) + cohort.first,
            cohort.incoming() + cohort.outputs * shape.outputs, cohort.size};
  }
  [[nodiscard]] constexpr int frozen_column(int neuron) const {
    return pool_column(kPoolBuffers) + neuron;
  }
  [[nodiscard]] constexpr Window frozen(int neuron, const Cohort& cohort) const {
    return {0, frozen_column(neuron), cohort.incoming(), 1};
  }
  /// The normal equations borrow the columns after the outputs, which are idle until then.
  [[nodiscard]] constexpr Window gram() const {
    return {0, pool_column(0), shape.first_units(), shape.outputs + shape.first_units()};
  }

  [[nodiscard]] constexpr int columns() const {
    return std::max(frozen_column(max_hidden), gram().column + gram().columns);
  }

  Shape shape;
  int pool_size;
  int max_hidden;
};

}  // namespace cascore
