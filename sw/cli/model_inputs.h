#pragma once

#include <optional>
#include <string>

#include "sw/data/read_table.h"
#include "sw/run/settings.h"

namespace cascore {

/// The choices, on top of the die that the model was learned on if it was and they name no other
/// engine. Such a model is good on that die alone.
Choices on_its_own_die(const Choices& choices, const std::string& model_path);

/// The next rows of a stream, or nothing after Ctrl-C. Rows that have already arrived on standard
/// input cannot be read again, so they are still handed out.
std::optional<Table> next_part(TableParts& parts, const std::string& data);

}  // namespace cascore
