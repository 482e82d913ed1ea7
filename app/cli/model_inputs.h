#pragma once

#include <string>

#include "app/cli/console.h"
#include "sw/data/encoding.h"
#include "sw/run/settings.h"

namespace cascore {

/// The choices, on top of the die that the model was learned on if it was and they name no other
/// engine. Such a model is good on that die alone.
Choices on_its_own_die(const Choices& choices, const std::string& model_path);

/// Says so if a stream's table lacks the target. Throws InputError instead if the run `must_learn`,
/// and another column stands in the target's place.
void check_for_targets(const Encoding& encoding, const Table& table, bool must_learn,
                       NoteBoard& notes);

/// For a model that is about to leave its die.
void note_if_tuned_to_a_die(const std::string& model_path);

}  // namespace cascore
