#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/run/run.h"
#include "app/run/stream_run.h"

namespace cascore {

nlohmann::ordered_json to_json(const Errors& errors);

/// A run as `--json` prints it. docs/command-line.md lists the keys.
nlohmann::ordered_json to_json(const RunResult& result);
nlohmann::ordered_json to_json(const StreamResult& result, const Encoding& encoding);
nlohmann::ordered_json to_json(const Mismatch& mismatch);

/// Those of the settings that a stream has.
nlohmann::ordered_json stream_settings_json(const Settings& settings, const Encoding& encoding);

}  // namespace cascore
