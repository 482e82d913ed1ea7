#pragma once

#include <cstdint>
#include <functional>

#include "sw/chip/timing.h"
#include "sw/learn/pass.h"
#include "sw/learn/whole_net/descent_schedule.h"
#include "sw/learn/whole_net/row_plan.h"

namespace cascore {

/// A pass of the pool that the TLM chip has carried out.
struct PassRecord {
  std::int64_t cycle = 0;   ///< In which it was launched, counted from START.
  std::int64_t epochs = 0;  ///< Before it.
  const Pass& pass;
  const PassResult& result;
  const Timing& timing;
};

/// The same for whole-net descent.
struct NetPassRecord {
  /// Of a schedule that has yet to be given this result.
  NetPassRecord(const DescentSchedule& schedule, const NetResult& found)
      : epochs(schedule.standing().epochs),
        pass(schedule.pass()),
        result(found),
        closes_round(schedule.closes_round()) {}

  std::int64_t cycle = 0;
  std::int64_t cycles = 0;
  std::int64_t epochs;
  NetPass pass;
  NetResult result;
  bool closes_round;
};

using PassListener = std::function<void(const PassRecord&)>;
/// The array is as the pass has left it.
using NetPassListener = std::function<void(const NetPassRecord&, const Array&)>;

/// Who watches a TLM chip. The sweeps and transfers of a pass come before its record.
struct Listeners {
  PassListener on_pass{};
  NetPassListener on_net_pass{};
  /// Whole-net descent starts on these rows, in this cycle from START.
  std::function<void(std::int64_t cycle, const RowPair&)> on_sweep{};
  /// The memory port has moved these words of the region.
  std::function<void(const Transfer&, bool writes)> on_transfer{};
};

}  // namespace cascore
