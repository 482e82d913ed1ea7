#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

namespace cascore {

/// Calls `work(0)` to `work(count - 1)` in up to `jobs` processes, and `use` on each result, in
/// order, in this one. SystemC cannot run two kernels in the threads of one process.
///
/// An InputError, ChipFault or Interrupted in a worker is thrown here when its turn comes.
void for_each_in_parallel(int count, int jobs,
                          const std::function<nlohmann::ordered_json(int)>& work,
                          const std::function<void(const nlohmann::ordered_json&)>& use);

/// The cores that this process may run on.
int available_cores();

}  // namespace cascore
