#pragma once

#include "sw/run/settings.h"

namespace cascore {

/// Sets the defaults of whole-net descent. They depend on the task, the goal and the size of the
/// problem, and on nothing else in the data.
void set_whole_net_defaults(Settings& settings, Task task, const Shape& shape);

/// The recipe in full, with what follows from the settings.
WholeNet whole_net_recipe(const Settings& settings, const Shape& shape);

}  // namespace cascore
