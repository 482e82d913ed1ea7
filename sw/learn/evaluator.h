#pragma once

#include <functional>

#include "sw/learn/network.h"

namespace cascore {

/// Does what evaluate() does, for many batches of rows: it compiles the net only once.
using Evaluator = std::function<RowMatrix(const RowMatrix& inputs)>;

Evaluator evaluator_of(const Network& network);

}  // namespace cascore
