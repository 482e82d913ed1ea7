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

/// Says where weights live. All of them share one table, with a column for each receiving unit
/// and a row for each sending unit. From the left: three buffers of outputs, two buffers of the
/// pool, then the frozen neurons. A candidate's outgoing weights follow its incoming ones.
struct TableMap {
  static constexpr int kOutputBuffers = 3;
  static constexpr int kPoolBuffers = 2;

  constexpr explicit TableMap(const Parameters& parameters)
      : shape(parameters.shape), pool_size(parameters.pool), max_hidden(parameters.max_hidden) {}

  [[nodiscard]] constexpr Window outputs(int buffer, int units) const {
    return {0, buffer * shape.outputs, units, shape.outputs};
  }
  /// The weights from one unit to the outputs.
  [[nodiscard]] constexpr Window outgoing(int buffer, int unit) const {
    return {unit, buffer * shape.outputs, 1, shape.outputs};
  }
  [[nodiscard]] constexpr Window pool(int buffer, int fan_in) const {
    return {0, kOutputBuffers * shape.outputs + buffer * pool_size, fan_in + shape.outputs,
            pool_size};
  }
  [[nodiscard]] constexpr Window frozen(int neuron, int fan_in) const {
    return {0, pool(kPoolBuffers, 0).column + neuron, fan_in, 1};
  }
  /// The normal equations borrow the columns after the outputs, which are idle until then.
  [[nodiscard]] constexpr Window gram() const {
    return {0, pool(0, 0).column, shape.first_units(), shape.outputs + shape.first_units()};
  }

  [[nodiscard]] constexpr int rows() const {
    return shape.first_units() + max_hidden + shape.outputs;
  }
  [[nodiscard]] constexpr int columns() const {
    return std::max(frozen(max_hidden, 0).column, gram().column + gram().columns);
  }

  Shape shape;
  int pool_size;
  int max_hidden;
};

}  // namespace cascore
