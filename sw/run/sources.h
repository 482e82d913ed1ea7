#pragma once

#include <string>

#include "sw/model/knowledge.h"
#include "sw/rules/rules.h"

namespace cascore {

/// Rules as a source. They are compiled anew for each target.
SourceModel rule_source(const std::string& name, const RuleSet& rules);

/// Reads a file that was given as `--source`: rules if it ends in `.rules` or `.txt`, else a model.
/// Throws InputError.
SourceModel load_source(const std::string& path);

}  // namespace cascore
