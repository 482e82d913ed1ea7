#pragma once

#include <cstdint>
#include <functional>

#include "sw/chip/timing.h"
#include "sw/learn/pass.h"
#include "sw/learn/shared_weights.h"

namespace cascore {

/// A pass that the TLM chip has carried out.
struct PassRecord {
  std::int64_t cycle = 0;   ///< In which it was launched, counted from START.
  std::int64_t epochs = 0;  ///< Before it.
  const Pass& pass;
  const PassResult& result;
  const Timing& timing;
  SharedWeights& weights;
};

using PassListener = std::function<void(const PassRecord&)>;

}  // namespace cascore
