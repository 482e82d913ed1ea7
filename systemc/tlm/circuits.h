#pragma once

#include <functional>
#include <memory>

#include "sw/chip/layout.h"
#include "sw/learn/passes.h"

namespace cascore {

/// What computes inside a block of the TLM chip: digital logic, or an analog die. For each run it
/// gives the block a function that carries out passes.
using PassFunction = std::function<PassResult(const Pass&, RowView<Word>)>;
using Circuits = std::function<PassFunction(const Pool&, SharedWeights&, SampleStream*)>;

template <typename Arithmetic>
Circuits circuits_of(const Arithmetic& arithmetic) {
  return [arithmetic](const Pool& pool, SharedWeights& table, SampleStream* stream) {
    const auto passes = std::make_shared<Passes<Arithmetic>>(arithmetic, pool, table, stream);
    return [passes](const Pass& pass, RowView<Word> rows) { return passes->run(pass, rows); };
  };
}

}  // namespace cascore
