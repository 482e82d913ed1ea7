#pragma once

#include <functional>
#include <memory>

#include "sw/learn/passes.h"
#include "sw/learn/whole_net/array.h"

namespace cascore {

using PassFunction = std::function<PassResult(const Pass&)>;

/// What computes inside the blocks of the TLM chip: digital logic, or an analog die.
struct Circuits {
  /// Gives a block what carries out the pool's passes in one run.
  std::function<PassFunction(const Pool&, RowBlocks&, SharedWeights&, SampleStream*)> passes;
  /// Those of whole-net descent, on a die.
  std::shared_ptr<ArrayDevices> devices{};
};

template <typename Arithmetic>
Circuits circuits_of(const Arithmetic& arithmetic) {
  return {[arithmetic](const Pool& pool, RowBlocks& rows, SharedWeights& table,
                       SampleStream* stream) {
    const auto passes = std::make_shared<Passes<Arithmetic>>(arithmetic, pool, rows, table, stream);
    return [passes](const Pass& pass) { return passes->run(pass); };
  }};
}

}  // namespace cascore
