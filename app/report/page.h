#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

namespace cascore {

/// Writes one self-contained HTML page, whose scripts (app/report/page) draw `report`. Its key
/// `kind` says how. Users' text is only ever data in it. Throws InputError.
void write_report(const std::filesystem::path& path, const nlohmann::ordered_json& report);

}  // namespace cascore
