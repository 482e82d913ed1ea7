#pragma once

#include <functional>
#include <memory>

#include "sw/learn/passes.h"

namespace cascore {

/// What computes inside a block of the TLM chip: digital logic, or an analog die. For each run it
/// gives the block a function that carries out passes.
using PassFunction = std::function<PassResult(const Pass&)>;
using Circuits =
    std::function<PassFunction(const Pool&, RowBlocks&, SharedWeights&, SampleStream*)>;

template <typename Arithmetic>
Circuits circuits_of(const Arithmetic& arithmetic) {
  return [arithmetic](const Pool& pool, RowBlocks& rows, SharedWeights& table,
                      SampleStream* stream) {
    const auto passes = std::make_shared<Passes<Arithmetic>>(arithmetic, pool, rows, table, stream);
    return [passes](const Pass& pass) { return passes->run(pass); };
  };
}

}  // namespace cascore
