#pragma once

#include <cstddef>
#include <string_view>

#include "sw/data/column_kind.h"
#include "sw/data/leak_check.h"

namespace cascore {

/// What to do with a column that nobody has named in an option.
struct Verdict {
  enum class Action {
    kUse,
    kUseWithNote,
    kLeaveOut,  ///< its values show that it is no measurement
    kAsk,       ///< the result depends on what it is, and the file does not say
  };

  Action action = Action::kUse;
  std::string_view reason{};  ///< for kLeaveOut, what it holds; otherwise a clause
};

/// Tells measurements from ids and dates, which would give the target away or mislead later.
Verdict check_for_id(const Table& table, std::size_t column, const ColumnKind& kind, Task task,
                     const LeakCheck& leaks);

}  // namespace cascore
