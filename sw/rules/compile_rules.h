#pragma once

#include <cstddef>

#include "sw/model/model.h"
#include "sw/rules/rules.h"

namespace cascore {

inline constexpr std::size_t kMaxRuleNeurons = 4096;

/// Turns rules into tanh neurons, with an output for each output rule: near +1 where it holds and
/// near -1 where it does not. The model's inputs are those of `target.network_inputs()` that the
/// rules use, with the same names and scaling. Throws InputError, naming the place in the file.
Model compile_rules(const RuleSet& rules, const Encoding& target);

}  // namespace cascore
