#pragma once

#include <string>

#include "sw/model/knowledge.h"

namespace cascore {

/// Reads a file that was given as `--source`. Throws InputError.
SourceModel load_source(const std::string& path);

}  // namespace cascore
